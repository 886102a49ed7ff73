#include "driver/server/server.h"

#include "driver/error.h"
#include "driver/server/workspace.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

typedef enum { PHASE_NEW, PHASE_RUNNING, PHASE_SHUT_DOWN } Phase;

typedef struct {
    const Options *options;
    Phase phase;
    Workspace *workspace; // NULL unless it is running.
    bool has_exited;
} Server;

// Fails if the params are wrong. Otherwise a request is answered, now or later.
typedef bool Handler(Server *server, const json_t *message, const json_t *params, GError **error);

static void reply(const json_t *request, json_t *result) {
    rpc_reply(STDOUT_FILENO, json_object_get(request, "id"), result);
}

// Lints run as if from the workspace's folder.
static void enter_root(const json_t *params) {
    const char *uri = rpc_text(params, "rootUri");
    if (!uri) uri = rpc_text(json_array_get(json_object_get(params, "workspaceFolders"), 0), "uri");
    g_autofree char *root = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    if (root && chdir(root) != 0) tell("warning", "cannot enter %s: %s", root, g_strerror(errno));
}

static bool initialize(Server *server, const json_t *message, const json_t *params,
                       G_GNUC_UNUSED GError **error) {
    enum { INCREMENTAL_SYNC = 2 };
    enter_root(params);
    server->phase = PHASE_RUNNING;
    server->workspace = workspace_new(server->options);
    json_t *sync = json_pack("{sb si sb}", "openClose", true, "change", INCREMENTAL_SYNC, "save", true);
    json_t *capabilities =
        json_pack("{ss so sb s{s[s]}}", "positionEncoding", "utf-16", "textDocumentSync", sync,
                  "hoverProvider", true, "codeActionProvider", "codeActionKinds", "quickfix");
    reply(message, json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name", "cudalint",
                             "version", CUDALINT_VERSION));
    return true;
}

static bool shut_down(Server *server, const json_t *message, G_GNUC_UNUSED const json_t *params,
                      G_GNUC_UNUSED GError **error) {
    server->phase = PHASE_SHUT_DOWN;
    g_clear_pointer(&server->workspace, workspace_free);
    reply(message, NULL);
    return true;
}

// Sets `document` to NULL if it is not open.
static bool find_document(const Server *server, const json_t *params, Document **document, GError **error) {
    const char *uri = rpc_text(json_object_get(params, "textDocument"), "uri");
    *document = workspace_document(server->workspace, uri);
    return uri || fail(error, "textDocument.uri is missing");
}

static bool did_open(Server *server, G_GNUC_UNUSED const json_t *message, const json_t *params,
                     GError **error) {
    Document *document = document_new(json_object_get(params, "textDocument"), error);
    if (document) workspace_open(server->workspace, document);
    return document != NULL;
}

static bool did_change(Server *server, G_GNUC_UNUSED const json_t *message, const json_t *params,
                       GError **error) {
    Document *document = NULL;
    if (!find_document(server, params, &document, error)) return false;
    if (!document) return true;
    if (!document_change(document, json_object_get(params, "contentChanges"), error)) return false;
    document->version =
        json_integer_value(json_object_get(json_object_get(params, "textDocument"), "version"));
    workspace_changed(server->workspace, document);
    return true;
}

static bool did_close(Server *server, G_GNUC_UNUSED const json_t *message, const json_t *params,
                      GError **error) {
    Document *document = NULL;
    if (!find_document(server, params, &document, error)) return false;
    if (document) workspace_close(server->workspace, document);
    return true;
}

static bool refresh(Server *server, G_GNUC_UNUSED const json_t *message, G_GNUC_UNUSED const json_t *params,
                    G_GNUC_UNUSED GError **error) {
    workspace_refresh(server->workspace);
    return true;
}

static bool cancel(Server *server, G_GNUC_UNUSED const json_t *message, const json_t *params,
                   G_GNUC_UNUSED GError **error) {
    workspace_cancel(server->workspace, json_object_get(params, "id"));
    return true;
}

static bool ask(Server *server, const json_t *message, const json_t *params, Range range, GError **error) {
    Document *document = NULL;
    if (!find_document(server, params, &document, error)) return false;
    if (document)
        workspace_ask(server->workspace, document, message, range);
    else
        reply(message, NULL);
    return true;
}

static bool hover(Server *server, const json_t *message, const json_t *params, GError **error) {
    Position position;
    if (!position_read(json_object_get(params, "position"), &position))
        return fail(error, "the position is not one");
    return ask(server, message, params, (Range){position, position}, error);
}

static bool code_action(Server *server, const json_t *message, const json_t *params, GError **error) {
    Range range;
    if (!range_read(json_object_get(params, "range"), &range)) return fail(error, "the range is not one");
    const json_t *kinds = json_object_get(json_object_get(params, "context"), "only");
    json_auto_t *quickfix = json_string("quickfix");
    if (json_array_size(kinds) == 0 || array_holds(kinds, quickfix))
        return ask(server, message, params, range, error);
    reply(message, json_array());
    return true;
}

static Handler *handler_of(const char *method, bool is_request) {
    static const struct {
        const char *method;
        Handler *handler;
        bool is_request;
    } handlers[] = {
        {"initialize", initialize, true},
        {"shutdown", shut_down, true},
        {"textDocument/hover", hover, true},
        {"textDocument/codeAction", code_action, true},
        {"textDocument/didOpen", did_open, false},
        {"textDocument/didChange", did_change, false},
        {"textDocument/didClose", did_close, false},
        {"textDocument/didSave", refresh, false},
        {"workspace/didChangeWatchedFiles", refresh, false},
        {"workspace/didChangeConfiguration", refresh, false},
        {"$/cancelRequest", cancel, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++)
        if (g_str_equal(method, handlers[i].method) && is_request == handlers[i].is_request)
            return handlers[i].handler;
    return NULL;
}

static void take_request(Server *server, const json_t *message, const char *method) {
    json_t *id = json_object_get(message, "id");
    Handler *handler = handler_of(method, true);
    g_autoptr(GError) error = NULL;
    if (server->phase == PHASE_NEW && handler != initialize)
        rpc_refuse(STDOUT_FILENO, id, RPC_NOT_INITIALIZED, "initialize must come first");
    else if (server->phase == PHASE_SHUT_DOWN)
        rpc_refuse(STDOUT_FILENO, id, RPC_INVALID_REQUEST, "the server is shut down");
    else if (server->phase == PHASE_RUNNING && handler == initialize)
        rpc_refuse(STDOUT_FILENO, id, RPC_INVALID_REQUEST, "the server is initialized already");
    else if (!handler)
        rpc_refuse(STDOUT_FILENO, id, RPC_METHOD_NOT_FOUND, "the server has no such method");
    else if (!handler(server, message, json_object_get(message, "params"), &error))
        rpc_refuse(STDOUT_FILENO, id, RPC_INVALID_PARAMS, error->message);
}

static void take_notification(Server *server, const json_t *message, const char *method) {
    if (g_str_equal(method, "exit")) server->has_exited = true;
    Handler *handler = server->phase == PHASE_RUNNING ? handler_of(method, false) : NULL;
    g_autoptr(GError) error = NULL;
    if (!handler || handler(server, message, json_object_get(message, "params"), &error)) return;
    g_autofree char *text = g_strdup_printf("cudalint: %s: %s", method, error->message);
    rpc_log(text);
}

static void take(Server *server, const json_t *message) {
    const char *method = rpc_text(message, "method");
    json_t *id = json_object_get(message, "id");
    const bool has_valid_id = json_is_number(id) || json_is_string(id);
    if (!method && (json_object_get(message, "result") || json_object_get(message, "error"))) return;
    if (!method || g_strcmp0(rpc_text(message, "jsonrpc"), "2.0") != 0 || (id && !has_valid_id))
        rpc_refuse(
            STDOUT_FILENO, has_valid_id ? id : NULL, RPC_INVALID_REQUEST,
            "a request is an object with \"jsonrpc\": \"2.0\", a method, and a number or string for its id");
    else if (id)
        take_request(server, message, method);
    else
        take_notification(server, message, method);
}

static void take_all(Server *server, Inbox *inbox) {
    while (!server->has_exited) {
        g_autoptr(GError) error = NULL;
        json_auto_t *message = inbox_take(inbox, &error);
        if (message)
            take(server, message);
        else if (error)
            rpc_refuse(STDOUT_FILENO, NULL, RPC_PARSE_ERROR, error->message);
        else
            return;
    }
}

int server_command(char **argv, GError **error) {
    g_autoptr(Options) options = options_parse_for_server(argv, error);
    if (!options) return EXIT_TROUBLE;
    if (isatty(STDIN_FILENO))
        tell("note", "waiting for an editor; to lint a folder named server, write ./server");
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); // Inherited as ignored, it would hide how a linter ended.
    Server server = {.options = options};
    Inbox inbox = inbox_open(STDIN_FILENO);
    while (!server.has_exited) {
        if (server.workspace)
            workspace_run_until(server.workspace, STDIN_FILENO);
        else
            poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1);
        if (!inbox_fill(&inbox)) break;
        take_all(&server, &inbox);
    }
    inbox_clear(&inbox);
    workspace_free(server.workspace);
    if (server.phase == PHASE_NEW && !server.has_exited) {
        fail(error, "no editor spoke to the server; to lint a folder named server, write ./server");
        return EXIT_TROUBLE;
    }
    return server.phase == PHASE_SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
}
