/* Verdicts for test harnesses: one test for each claim. */
#include <string.h>

#include "write/format.h"

static const char *text_of(const qc_report *claim, const char *key)
{
    const qc_report *item = qc_report_find(claim, key);
    return item != NULL ? item->text : "";
}

static bool has_passed(const qc_report *claim)
{
    return qc_report_find(claim, "passed")->count != 0;
}

/* The instances that did not come out as recorded, or else the finding. */
static void write_causes(FILE *stream, const qc_report *claim, const char *start,
                         void (*write)(FILE *, const char *))
{
    const qc_report *instances = qc_report_find(claim, "instances");
    for (slong i = 0; i < (instances != NULL ? instances->length : 1); i++) {
        const qc_report *cause = instances != NULL ? instances->items[i] : claim;
        if (instances != NULL && qc_report_find(cause, "as_recorded")->count != 0)
            continue;
        (void)fputs(start, stream);
        write(stream, text_of(cause, "instance"));
        (void)fputs(instances != NULL ? ": " : "", stream);
        write(stream, text_of(cause, "finding"));
        (void)fputc('\n', stream);
    }
}

/* In TAP, "#" would start a directive such as SKIP. */
static void write_tap_text(FILE *stream, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '#' || *text == '\\')
            (void)fputc('\\', stream);
        (void)fputc((unsigned char)*text < ' ' ? ' ' : *text, stream);
    }
}

static void write_tap(FILE *stream, const qc_report *report)
{
    const qc_report *claims = qc_report_find(report, "claims");
    (void)fprintf(stream, "TAP version 13\n1..%ld\n", claims->length);
    for (slong i = 0; i < claims->length; i++) {
        const qc_report *claim = claims->items[i];
        (void)fprintf(stream, "%s %ld - %s: %s (", has_passed(claim) ? "ok" : "not ok", i + 1,
                      text_of(claim, "id"), text_of(claim, "verdict"));
        write_tap_text(stream, text_of(claim, "scope"));
        (void)fputs(")\n", stream);
        if (!has_passed(claim))
            write_causes(stream, claim, "# ", write_tap_text);
    }
}

/* XML 1.0 cannot hold control characters, and other bytes may not be UTF-8: they go as \xNN. */
static void write_xml_text(FILE *stream, const char *text)
{
    for (; *text != '\0'; text++) {
        const unsigned char c = (unsigned char)*text;
        if (strchr("<>&\"'", c) != NULL)
            (void)fprintf(stream, "&#%d;", c);
        else if (c < ' ' || c > '~')
            (void)fprintf(stream, "\\x%02x", c);
        else
            (void)fputc(c, stream);
    }
}

static void write_junit(FILE *stream, const qc_report *report)
{
    const qc_report *claims = qc_report_find(report, "claims");
    slong failures = 0;
    for (slong i = 0; i < claims->length; i++)
        failures += !has_passed(claims->items[i]);
    (void)fprintf(stream,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                  "  <testsuite name=\"quadcert\" tests=\"%ld\" failures=\"%ld\" errors=\"0\">\n",
                  claims->length, failures);
    for (slong i = 0; i < claims->length; i++) {
        const qc_report *claim = claims->items[i];
        (void)fprintf(stream, "    <testcase classname=\"quadcert.prove\" name=\"%s\">\n",
                      text_of(claim, "id"));
        if (!has_passed(claim)) {
            (void)fprintf(stream, "      <failure message=\"verdict: %s\">",
                          text_of(claim, "verdict"));
            write_causes(stream, claim, "", write_xml_text);
            (void)fputs("</failure>\n", stream);
        }
        (void)fprintf(stream, "      <system-out>%s: ", text_of(claim, "verdict"));
        write_xml_text(stream, text_of(claim, "scope"));
        (void)fputs("</system-out>\n    </testcase>\n", stream);
    }
    (void)fputs("  </testsuite>\n</testsuites>\n", stream);
}

const qc_format qc_tap_format = {
    {"tap", "tap", "the Test Anything Protocol; for prove"}, write_tap, QC_FOR_VERDICTS, NULL};
const qc_format qc_junit_format = {
    {"junit", "junit", "JUnit XML; for prove"}, write_junit, QC_FOR_VERDICTS, NULL};
