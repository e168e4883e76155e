#include "json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <yajl/yajl_parse.h>

#define MAX_FILE_BYTES (256L << 20)
#define MAX_DEPTH 8
#define MAX_KEYS 32
#define UNUSED __attribute__((unused))

static struct {
    yajl_handle parser;
    json *root, *open;
    const char *key;
    int depth;
    size_t end; /* of the outermost value */
} reading;

/* Text is ASCII without control codes: it has no hidden end, and is safe in a message. */
static const char *copy(const char *bytes, size_t length)
{
    char *text = allocate((long)length + 1, 1);
    for (size_t i = 0; i < length; i++) {
        require(bytes[i] >= ' ' && bytes[i] <= '~', "a string is not printable ASCII");
        text[i] = bytes[i];
    }
    return text;
}

static json *add(json_type type, const char *text)
{
    json *value = allocate(1, sizeof *value), *parent = reading.open;
    *value = (json){.type = type, .key = "certificate", .text = text, .parent = parent};
    if (parent == NULL) {
        require(type == JSON_OBJECT, "a certificate is a JSON object");
        return reading.root = value;
    }
    value->used = parent->type == JSON_ARRAY;
    value->key = value->used ? parent->key : reading.key;
    *(parent->length++ == 0 ? &parent->first : &parent->last->next) = value;
    return parent->last = value;
}

static int on_null(void *context UNUSED)
{
    stop(EXIT_REJECTED, "a certificate has no null");
}

static int on_flag(void *context UNUSED, int flag)
{
    return add(JSON_FLAG, flag ? "true" : "false") != NULL;
}

static int on_number(void *context UNUSED, const char *text, size_t length)
{
    return add(JSON_NUMBER, copy(text, length)) != NULL;
}

static int on_string(void *context UNUSED, const unsigned char *text, size_t length)
{
    return add(JSON_STRING, copy((const char *)text, length)) != NULL;
}

static int on_key(void *context UNUSED, const unsigned char *text, size_t length)
{
    reading.key = copy((const char *)text, length);
    require(json_find(reading.open, reading.key) == NULL, "duplicate key \"%.40s\"", reading.key);
    require(reading.open->length < MAX_KEYS, "an object has more than %d keys", MAX_KEYS);
    return true;
}

static int open_value(json_type type)
{
    require(++reading.depth <= MAX_DEPTH, "values are nested more than %d deep", MAX_DEPTH);
    reading.open = add(type, NULL);
    return true;
}

static int on_object(void *context UNUSED)
{
    return open_value(JSON_OBJECT);
}

static int on_array(void *context UNUSED)
{
    return open_value(JSON_ARRAY);
}

static int on_close(void *context UNUSED)
{
    reading.depth--;
    reading.open = reading.open->parent;
    reading.end = yajl_get_bytes_consumed(reading.parser);
    return true;
}

static const char *read_file(size_t *length, const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    char *bytes = NULL;
    for (size_t room = 1 << 16; file != NULL && !feof(file) && !ferror(file); room *= 2) {
        if (room > MAX_FILE_BYTES)
            stop(EXIT_UNREADABLE, "too large: '%s' reaches %ld MiB", path, MAX_FILE_BYTES >> 20);
        char *larger = allocate((long)room + 1, 1);
        bytes = bytes != NULL ? memcpy(larger, bytes, *length) : larger;
        *length += fread(bytes + *length, 1, room - *length, file);
    }
    if (bytes == NULL || ferror(file) || fclose(file) != 0)
        stop(EXIT_UNREADABLE, "cannot read '%s': %s", path, strerror(errno));
    const size_t mark = strncmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    *length -= mark;
    return bytes + mark;
}

json *json_read(const char *path)
{
    static const yajl_callbacks callbacks = {on_null,   on_flag,   NULL,      NULL,
                                             on_number, on_string, on_object, on_key,
                                             on_close,  on_array,  on_close};
    size_t length = 0;
    const char *text = read_file(&length, path);
    reading.parser = yajl_alloc(&callbacks, NULL, NULL);
    const bool parsed =
        yajl_parse(reading.parser, (const unsigned char *)text, length) == yajl_status_ok;
    if (!parsed)
        stop(EXIT_UNREADABLE, "'%s' is not JSON in UTF-8: see byte %zu", path,
             yajl_get_bytes_consumed(reading.parser));
    if (yajl_complete_parse(reading.parser) != yajl_status_ok)
        stop(EXIT_UNREADABLE, "'%s' is not JSON: it ends too soon", path);
    if (reading.end + strspn(text + reading.end, " \t\r\n") != length) /* YAJL lets some pass */
        stop(EXIT_UNREADABLE, "'%s' is not JSON: text follows byte %zu", path, reading.end);
    return reading.root;
}

json *json_find(const json *object, const char *key)
{
    require(object->type == JSON_OBJECT, "\"%s\" needs an object", object->key);
    json *item = object->first;
    while (item != NULL && strcmp(item->key, key) != 0)
        item = item->next;
    if (item != NULL)
        item->used = true;
    return item;
}

json *json_get(const json *object, const char *key)
{
    json *item = json_find(object, key);
    require(item != NULL, "\"%s\" lacks the key \"%s\"", object->key, key);
    return item;
}

json *json_array(json *value, long least, long most)
{
    require(value->type == JSON_ARRAY && value->length >= least && value->length <= most,
            "\"%s\" needs an array of %ld to %ld items", value->key, least, most);
    return value;
}

const char *json_string(const json *value)
{
    require(value->type == JSON_STRING, "\"%s\" needs a string", value->key);
    return value->text;
}

long json_count(const json *value, long least, long most)
{
    const bool whole =
        value->type == JSON_NUMBER && value->text[strspn(value->text, "0123456789")] == '\0';
    const long count = whole ? strtol(value->text, NULL, 10) : -1;
    require(count == least || least != most, "\"%s\" must be %ld", value->key, least);
    require(count >= least && count <= most, "\"%s\" needs a whole number from %ld to %ld",
            value->key, least, most);
    return count;
}

void json_confirm(const json *object, const char *key, bool found)
{
    const json *flag = json_get(object, key);
    const char *truth = found ? "true" : "false";
    require(flag->type == JSON_FLAG && strcmp(flag->text, truth) == 0, "\"%s\" is in fact %s", key,
            truth);
}

void json_require_all_used(const json *value)
{
    for (const json *item = value->first; item != NULL; item = item->next) {
        require(item->used, "unknown key \"%.40s\" in \"%s\"", item->key, value->key);
        json_require_all_used(item);
    }
}
