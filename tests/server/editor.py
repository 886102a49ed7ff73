"""A scripted client of `cudalint server`."""

import json
import queue
import re
import subprocess
import threading
from pathlib import Path

PATIENCE_SECONDS = 300


def children_of(pid):
    try:
        return [int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()]
    except OSError:
        return []


def descendants_of(pid):
    return [found for child in children_of(pid) for found in (child, *descendants_of(child))]


def at(line, character):
    return {"line": line, "character": character}


def rules_by_line(diagnostics):
    """Lines count from 1, as on the command line."""
    return [(diagnostic["range"]["start"]["line"] + 1, diagnostic["code"]) for diagnostic in diagnostics]


def offset_of(text, position):
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
    before = lines[position["line"]].encode("utf-16-le")[:2 * position["character"]].decode("utf-16-le")
    return len("".join(lines[:position["line"]])) + len(before)


def text_in(text, span):
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


class Editor:
    def __init__(self, project, *options):
        self.project = project
        self.errors = project.parent / "server-errors"
        with self.errors.open("w") as errors:
            self.process = project.start([project.executable, "server", *project.usual_options, *options], cwd="..",
                                         stdin=subprocess.PIPE, stderr=errors, encoding=None)
        self.inbox = queue.Queue()
        self.published, self.shown, self.logged, self.replies = {}, [], [], []
        self.texts, self.versions, self.last_id = {}, {}, 0
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self.inbox.put(json.loads(self.process.stdout.read(int(header.removeprefix(b"Content-Length: ")))))
        self.inbox.put(None)

    def wait(self, condition):
        while not (outcome := condition()):
            message = self.inbox.get(timeout=PATIENCE_SECONDS)
            assert message, f"the server has ended: {self.errors.read_text()}"
            if "method" not in message:
                self.replies.append(message)
            elif message["method"] == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            else:
                (self.shown if message["method"] == "window/showMessage" else self.logged).append(message["params"]["message"])
        return outcome

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, body):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method, **params):
        self.send({"jsonrpc": "2.0", "method": method, "params": params})

    def ask(self, method, **params):
        self.last_id += 1
        self.send({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})
        return self.last_id

    def next_reply(self):
        return self.wait(lambda: self.replies).pop(0)

    def request(self, method, **params):
        number = self.ask(method, **params)
        reply = self.next_reply()
        assert reply["id"] == number and "error" not in reply, reply
        return reply["result"]

    def initialize(self):
        self.request("initialize", rootUri=self.project.folder.as_uri(), capabilities={})
        self.notify("initialized")
        return self

    def finish(self):
        self.request("shutdown")
        self.notify("exit")
        assert self.process.wait(PATIENCE_SECONDS) == 0, self.errors.read_text()
        assert not re.search("Sanitizer|runtime error:|CRITICAL", "".join([self.errors.read_text(), *self.logged]))

    def uri(self, name):
        return (self.project / name).as_uri()

    def open(self, name, text=None):
        self.texts[name], self.versions[name] = (self.project / name).read_bytes().decode() if text is None else text, 1
        self.notify("textDocument/didOpen",
                    textDocument={"uri": self.uri(name), "languageId": "", "version": 1, "text": self.texts[name]})
        return self

    def close(self, name):
        del self.versions[name]
        self.notify("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def change(self, name, *changes):
        """Each is a whole text, or a start, an end and what to put between them."""
        sent = []
        for change in changes:
            text = self.texts[name]
            if isinstance(change, str):
                self.texts[name] = change
                sent.append({"text": change})
            else:
                start, end, new = change
                self.texts[name] = text[:offset_of(text, start)] + new + text[offset_of(text, end):]
                sent.append({"range": {"start": start, "end": end}, "text": new})
        self.versions[name] += 1
        self.notify("textDocument/didChange", textDocument={"uri": self.uri(name), "version": self.versions[name]},
                    contentChanges=sent)
        return self

    def current(self, name):
        """What was last published for a file, if that is for its present text."""
        params = self.published.get(self.uri(name))
        return params if params and params.get("version") == self.versions.get(name) else None

    def diagnostics(self, name):
        return self.wait(lambda: self.current(name))["diagnostics"]

    def found(self, name):
        return rules_by_line(self.diagnostics(name))

    def wait_for(self, name, expected):
        """For a change that brings no new version."""
        self.wait(lambda: self.current(name) and rules_by_line(self.current(name)["diagnostics"]) == expected)

    def hover(self, name, line, character):
        result = self.request("textDocument/hover", textDocument={"uri": self.uri(name)}, position=at(line, character))
        return result and result["contents"]["value"]

    def actions(self, name, line):
        """By the first word of their titles."""
        actions = self.request("textDocument/codeAction", textDocument={"uri": self.uri(name)},
                               range={"start": at(line, 0), "end": at(line, 0)}, context={"diagnostics": []})
        return {action["title"].split()[0]: action for action in actions}

    def apply(self, name, action):
        edits = action["edit"]["changes"][self.uri(name)]
        return self.change(name, *((edit["range"]["start"], edit["range"]["end"], edit["newText"]) for edit in reversed(edits)))
