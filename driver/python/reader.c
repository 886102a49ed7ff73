#include "driver/python/reader.h"

#include "driver/cache/entry.h"
#include "driver/cache/folder.h"
#include "driver/error.h"
#include "rules/finding.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct {
    const char *name, *text;
} modules[] = {
#include "python_script.inc"
};

static const char loader[] = "import json, sys, types\n"
                             "if sys.version_info < (3, 8): sys.exit('it is older than 3.8')\n"
                             "request = json.loads(sys.stdin.buffer.read())\n"
                             "for name, text in request['modules']:\n"
                             "    module = sys.modules[name] = types.ModuleType(name)\n"
                             "    exec(compile(text, name, 'exec'), module.__dict__)\n"
                             "module.main(request)\n";

typedef struct {
    int input;
    unsigned seconds;
} Child;

static void prepare_child(void *data) {
    const Child *child = data;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(child->input, STDIN_FILENO);
    alarm(child->seconds);
}

static json_t *request_for(const char *question, const GPtrArray *texts) {
    json_t *script = json_array(), *encoded = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(modules); i++)
        json_array_append_new(script, json_pack("[ss]", modules[i].name, modules[i].text));
    for (guint i = 0; i < texts->len; i++) {
        const SourceText *text = texts->pdata[i];
        g_autofree char *base64 = g_base64_encode((const guchar *)text->bytes, text->length);
        json_array_append_new(encoded, json_string(base64));
    }
    return json_pack("{ss so so}", "question", question, "modules", script, "texts", encoded);
}

static bool check_end(int status, char *complaint, const Options *options, GError **error) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return fail(error, "python3 ran past the time limit of %d s; --timeout raises it",
                    options->timeout_seconds);
    const char *last_line = strrchr(g_strchomp(complaint), '\n');
    return status == 0 ||
           fail(error, "python3 failed%s%s", *complaint ? ": " : "", last_line ? last_line + 1 : complaint);
}

// Sets `output` to a line for each text that was answered, even if it then fails.
static bool run_script(const char *question, const GPtrArray *texts, const Options *options, char **output,
                       GError **error) {
    g_autofree char *python = g_find_program_in_path("python3");
    if (!python) return fail(error, "python3 is not on PATH, and is needed to read a Python file");
    json_auto_t *request = request_for(question, texts);
    g_autofree char *serialized = json_dumps(request, JSON_COMPACT), *complaint = NULL;
    const size_t size = strlen(serialized);
    Child child = {memfd_create("request", MFD_CLOEXEC),
                   (unsigned)MIN((guint64)options->timeout_seconds * texts->len, G_MAXINT)};
    char *argv[] = {python, "-I", "-S", "-B", "-c", (char *)loader, NULL};
    int status = 0;
    signal(SIGCHLD, SIG_DFL); // Inherited as ignored, it would hide how the process ended.
    const bool ran = (pwrite(child.input, serialized, size, 0) == (ssize_t)size ||
                      fail(error, "python3 could not be given the file: %s", g_strerror(errno))) &&
                     g_spawn_sync(NULL, argv, NULL, G_SPAWN_CHILD_INHERITS_STDIN, prepare_child, &child,
                                  output, &complaint, &status, error);
    if (child.input >= 0) close(child.input);
    return ran && check_end(status, complaint, options, error);
}

static char *entry_path(const CacheFolder *cache, const char *question, const SourceText *text) {
    static const char *script_digest;
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    if (!script_digest) {
        for (size_t i = 0; i < G_N_ELEMENTS(modules); i++)
            g_checksum_update(key, (const guchar *)modules[i].text, -1);
        script_digest = g_intern_string(g_checksum_get_string(key));
        g_checksum_reset(key);
    }
    g_checksum_update(key, (const guchar *)script_digest, -1);
    g_checksum_update(key, (const guchar *)question, (gssize)strlen(question) + 1);
    g_checksum_update(key, (const guchar *)text->bytes, (gssize)text->length);
    return g_build_filename(cache->results, g_checksum_get_string(key), NULL);
}

static json_t *load_answer(const CacheFolder *cache, const char *question, const SourceText *text) {
    g_autofree char *path = entry_path(cache, question, text);
    g_autoptr(GBytes) body = cache_entry_read(path);
    return body ? json_loadb(g_bytes_get_data(body, NULL), g_bytes_get_size(body), 0, NULL) : NULL;
}

static void store_answer(const CacheFolder *cache, const char *question, const SourceText *text,
                         const char *line) {
    g_autofree char *path = entry_path(cache, question, text);
    g_autoptr(GBytes) body = g_bytes_new(line, strlen(line));
    cache_entry_write(path, body);
}

// Fills the nulls in `answers`, which stand for `texts`. An error may be this python3's, so none is stored.
static void ask(const char *question, const GPtrArray *texts, const Options *options,
                const CacheFolder *cache, json_t *answers) {
    g_autofree char *output = NULL;
    g_autoptr(GError) error = NULL;
    run_script(question, texts, options, &output, &error);
    char *rest = output;
    for (size_t i = 0, asked = 0; i < json_array_size(answers); i++) {
        if (!json_is_null(json_array_get(answers, i))) continue;
        const char *line = strsep(&rest, "\n");
        json_t *answer = line ? json_loads(line, 0, NULL) : NULL;
        if (!answer)
            answer = json_pack("{so}", "error",
                               json_from_text(error ? error->message : "python3's answer was garbled"));
        else if (cache && !json_object_get(answer, "error"))
            store_answer(cache, question, texts->pdata[asked], line);
        json_array_set_new(answers, i, answer);
        asked++;
    }
    if (cache) cache_folder_trim(cache);
}

json_t *python_read(const char *question, const GPtrArray *texts, const Options *options) {
    json_t *answers = json_array();
    if (texts->len == 0) return answers;
    g_autoptr(CacheFolder) cache = options->no_cache ? NULL : cache_folder_new(NULL);
    if (cache && !cache_folder_open(cache)) g_clear_pointer(&cache, cache_folder_free);
    g_autoptr(GPtrArray) unanswered = g_ptr_array_new();
    for (guint i = 0; i < texts->len; i++) {
        json_t *answer = cache ? load_answer(cache, question, texts->pdata[i]) : NULL;
        if (!answer) g_ptr_array_add(unanswered, texts->pdata[i]);
        json_array_append_new(answers, answer ? answer : json_null());
    }
    if (unanswered->len > 0) ask(question, unanswered, options, cache, answers);
    return answers;
}

json_t *python_read_one(const char *question, const SourceText *text, const Options *options,
                        GError **error) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_ptr_array_add(texts, (SourceText *)text);
    json_auto_t *answers = python_read(question, texts, options);
    json_t *answer = json_array_get(answers, 0);
    const char *problem = json_string_value(json_object_get(answer, "error"));
    if (problem) fail(error, "%s", problem);
    return problem ? NULL : json_incref(answer);
}
