#include "driver/server/rpc.h"

#include "driver/error.h"
#include "rules/finding.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { MOST_HEADER_BYTES = 1 << 16, MOST_BODY_BYTES = 1 << 28 };

Inbox inbox_open(int fd) {
    return (Inbox){fd, g_string_new(NULL)};
}

void inbox_clear(Inbox *inbox) {
    g_string_free(g_steal_pointer(&inbox->received), true);
}

bool inbox_fill(Inbox *inbox) {
    char chunk[1 << 16];
    const ssize_t count = read(inbox->fd, chunk, sizeof chunk);
    if (count > 0) g_string_append_len(inbox->received, chunk, count);
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

// The field is found anywhere, so that a body of unknown length doesn't take the next message with it.
static bool read_length(const char *bytes, size_t size, guint64 *length, GError **error) {
    static const char field[] = "Content-Length:";
    g_autofree char *header = g_utf8_make_valid(bytes, (gssize)size);
    char *value = strcasestr(header, field);
    if (!value) return fail(error, "the header has no Content-Length");
    value += strlen(field);
    value[strcspn(value, "\r")] = '\0';
    return g_ascii_string_to_unsigned(g_strstrip(value), 10, 0, MOST_BODY_BYTES, length, NULL) ||
           fail(error, "Content-Length is not a number up to %d", MOST_BODY_BYTES);
}

json_t *inbox_take(Inbox *inbox, GError **error) {
    static const char gap[] = "\r\n\r\n";
    GString *received = inbox->received;
    const char *end = memmem(received->str, received->len, gap, strlen(gap));
    if (!end && received->len <= MOST_HEADER_BYTES) return NULL;
    const size_t start = end ? (size_t)(end - received->str) + strlen(gap) : received->len;
    guint64 length = 0;
    if (end ? !read_length(received->str, start, &length, error) : !fail(error, "the header has no end")) {
        g_string_erase(received, 0, (gssize)start);
        return NULL;
    }
    if (received->len - start < length) return NULL;
    json_error_t problem;
    json_t *message = json_loadb(received->str + start, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &problem);
    g_string_erase(received, 0, (gssize)(start + length));
    if (!message) fail(error, "not valid JSON: %s", problem.text);
    return message;
}

void rpc_send(int fd, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    g_autofree char *body = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    g_autofree char *framed = g_strdup_printf("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    for (const char *at = framed, *end = at + strlen(at); at < end;) {
        const ssize_t count = write(fd, at, (size_t)(end - at));
        if (count >= 0)
            at += count;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return;
    }
}

void rpc_reply(int fd, json_t *id, json_t *result) {
    rpc_send(fd, json_pack("{sO so?}", "id", id, "result", result));
}

void rpc_refuse(int fd, json_t *id, RpcError code, const char *reason) {
    rpc_send(fd,
             json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message", json_from_text(reason)));
}

void rpc_notify(int fd, const char *method, json_t *params) {
    rpc_send(fd, json_pack("{ss so}", "method", method, "params", params));
}

static void tell_editor(const char *method, MessageType type, const char *text) {
    rpc_notify(STDOUT_FILENO, method, json_pack("{si so}", "type", type, "message", json_from_text(text)));
}

void rpc_log(const char *text) {
    tell_editor("window/logMessage", MESSAGE_WARNING, text);
}

void rpc_show(MessageType type, const char *text) {
    tell_editor("window/showMessage", type, text);
}

const char *rpc_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}
