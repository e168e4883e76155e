/* A strict JSON document. Each accessor rejects a value of another type. */
#ifndef CERTCHECK_JSON_H
#define CERTCHECK_JSON_H

#include "run.h"

typedef enum { JSON_FLAG, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } json_type;

typedef struct json json;
struct json {
    json_type type;
    const char *key; /* an item of an array has the key of the array */
    const char *text;
    long length;
    json *parent, *first, *last, *next;
    bool used;
};

json *json_read(const char *path);

/* NULL if the object has no such key; json_get rejects that. */
json *json_find(const json *object, const char *key);
json *json_get(const json *object, const char *key);

/* Returns `value`, an array whose length must be within the bounds. */
json *json_array(json *value, long least, long most);
const char *json_string(const json *value);
long json_count(const json *value, long least, long most);

/* The flag under `key` must be the one that the checker found. */
void json_confirm(const json *object, const char *key, bool found);

/* Rejects every key that the check has not asked for. */
void json_require_all_used(const json *value);

#endif
