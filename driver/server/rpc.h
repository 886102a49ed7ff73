// JSON-RPC messages with the Language Server Protocol's framing, between the editor and the server, and
// between the server and its linters.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_CANCELLED = -32800,
    RPC_CONTENT_MODIFIED = -32801,
} RpcError;

typedef struct {
    int fd;
    GString *received;
} Inbox;

Inbox inbox_open(int fd);
void inbox_clear(Inbox *inbox); // Leaves the descriptor open.

// Reads once. False at the end of the stream.
bool inbox_fill(Inbox *inbox);

// The next message, or NULL. If `error` is set, one was malformed, and more may follow.
json_t *inbox_take(Inbox *inbox, GError **error);

// These take ownership of `message`, `result` and `params`. A reader that has left is noticed on reading from
// it.
void rpc_send(int fd, json_t *message);
void rpc_reply(int fd, json_t *id, json_t *result);
void rpc_refuse(int fd, json_t *id, RpcError code, const char *reason); // `id` may be NULL.
void rpc_notify(int fd, const char *method, json_t *params);

typedef enum { MESSAGE_ERROR = 1, MESSAGE_WARNING } MessageType;

// To the editor: for its log, or for the user to see.
void rpc_log(const char *text);
void rpc_show(MessageType type, const char *text);

// NULL unless the member is a string.
const char *rpc_text(const json_t *object, const char *key);
