#include "read/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"

#define CHUNK_BYTES ((size_t)1 << 16)

const char *qc_shipped_text(const char *path)
{
    for (const qc_shipped_file *file = qc_shipped_files; file->path != NULL; file++)
        if (strcmp(file->path, path) == 0)
            return (const char *)file->text;
    return NULL;
}

static qc_status fail_with_errno(const char *path, qc_error *error)
{
    char reason[128] = "";
    (void)strerror_r(errno, reason, sizeof reason);
    return qc_fail(error, QC_BAD_INPUT, "cannot read '%.200s': %s", path, reason);
}

static qc_status read_stream(qc_text *text, FILE *stream, const char *path, qc_error *error)
{
    while (!feof(stream)) {
        char *chunk = qc_text_reserve(text, CHUNK_BYTES);
        const size_t count = fread(chunk, 1, CHUNK_BYTES, stream);
        text->length += count;
        if (ferror(stream))
            return fail_with_errno(path, error);
        if (memchr(chunk, '\0', count) != NULL)
            return qc_fail(error, QC_BAD_INPUT,
                           "'%.200s' has zero bytes, so it is binary or UTF-16; save it as UTF-8",
                           path);
        if (text->length > QC_MAX_FILE_BYTES)
            return qc_fail(error, QC_TOO_LARGE, "'%.200s' passes the limit of %ld MiB", path,
                           QC_MAX_FILE_BYTES >> 20);
    }
    return QC_OK;
}

qc_status qc_read_file(char **text, const char *path, qc_error *error)
{
    *text = NULL;
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (stream == NULL)
        return fail_with_errno(path, error);
    qc_text content = {0};
    const qc_status status = read_stream(&content, stream, path, error);
    if (stream != stdin)
        (void)fclose(stream);
    if (status == QC_OK)
        *text = qc_text_take(&content);
    flint_free(content.data);
    return status;
}
