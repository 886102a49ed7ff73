"""A Python file's text, and where in it each character of a string literal is written."""
from __future__ import annotations

import ast
import enum
import io
import itertools
import re
import tokenize
from typing import Iterator, NamedTuple


class Origin(enum.IntEnum):
    """How a character of a source relates to the Python file. driver/python/map.h has the same list."""

    SCAFFOLD = 0  # Ours, and nothing that the user can be at fault for.
    STAND_IN = 1  # It stands for other text, as an escape or a launch does.
    COPY = 2  # It is written so, but an edit there might mean something else.
    ONE_LINE = 3  # It is written so, in a plain literal that can't hold a line break.
    LINES = 4  # Likewise, between triple quotes.


class Char(NamedTuple):
    char: str
    start: int  # In bytes of the file.
    end: int
    origin: Origin


class Text:
    """A string whose characters know their places."""

    def __init__(self, chars: list[Char]) -> None:
        self.chars = chars
        self.string = "".join(char.char for char in chars)

    def __add__(self, other: Text) -> Text:
        return Text(self.chars + other.chars)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.chars == other.chars

    def __hash__(self) -> int:
        return hash(self.string)

    def frozen(self) -> Text:
        return Text([char._replace(origin=min(char.origin, Origin.COPY)) for char in self.chars])


OPENING = re.compile(r"""(?:[\s\\]|\#[^\r\n]*)*([A-Za-z]*)('''|\"\"\"|'|")""")
ESCAPE = re.compile(r"\\(\r\n?|\n|[0-7]{1,3}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[^}]*\}|[\\'\"abfnrtv])")
LINE_END = re.compile(r"\r\n?|\n")


class File:
    def __init__(self, data: bytes) -> None:
        encoding, _ = tokenize.detect_encoding(iter(data.splitlines(keepends=True)).__next__)
        self.text = data.decode(encoding)
        self.normalized = LINE_END.sub("\n", self.text)
        self.tree = ast.parse(self.normalized)
        self.line_starts = [0] + [end.end() for end in LINE_END.finditer(self.text)]
        bare = "utf-8" if encoding == "utf-8-sig" else encoding
        widths = (len(char.encode(bare)) for char in self.text)
        self.offsets = (range(len(data) + 1) if len(data) == len(self.text)
                        else list(itertools.accumulate(widths, initial=3 if bare != encoding else 0)))

    def index(self, line: int, column: int) -> int:
        """`ast` counts a column in bytes of UTF-8, whatever the file's encoding."""
        start = self.line_starts[min(line, len(self.line_starts)) - 1]
        return start + len(self.text[start:start + column].encode()[:column].decode(errors="ignore"))

    def span(self, node: ast.AST) -> tuple[int, int]:
        return self.index(node.lineno, node.col_offset), self.index(node.end_lineno, node.end_col_offset)

    def placed(self, string: str, node: ast.AST, origin: Origin = Origin.STAND_IN) -> Text:
        start, end = (self.offsets[index] for index in self.span(node))
        return Text([Char(char, start, end, origin) for char in string])

    def literal(self, node: ast.AST, expected: str) -> Text:
        """The characters of a string or of an f-string's constant parts, which `ast` says are `expected`."""
        text = Text(list(self.scan(*self.span(node))))
        return text if text.string == expected else self.placed(expected, node)

    def scan(self, at: int, end: int) -> Iterator[Char]:
        while opening := OPENING.match(self.text, at, end):
            prefix, quote = opening[1].lower(), opening[2]
            plain = Origin.COPY if "f" in prefix else Origin.LINES if len(quote) == 3 else Origin.ONE_LINE
            at, is_escaped = opening.end(), False
            while at < end and (is_escaped or not self.text.startswith(quote, at)):
                chars, after = self.decode(at, prefix)
                start, stop = self.offsets[at], self.offsets[after]
                is_copy = chars == self.text[at:after] and stop - start == len(chars.encode())
                is_backslash = self.text[at:after] == "\\"
                origin = Origin.STAND_IN if not is_copy else Origin.COPY if is_backslash or is_escaped else plain
                yield from (Char(char, start, stop, origin) for char in chars)
                at, is_escaped = after, is_backslash and not is_escaped
            at += len(quote)

    def decode(self, at: int, prefix: str) -> tuple[str, int]:
        """What the text at `at` adds to its string, and where it ends."""
        char = self.text[at]
        if char == "\r":
            return "\n", LINE_END.match(self.text, at).end()
        if char == "\\" and "r" not in prefix and (escape := ESCAPE.match(self.text, at)):
            return "" if escape[1][0] in "\r\n" else escape[0].encode().decode("unicode_escape"), escape.end()
        if "f" in prefix and char in "{}":
            return (char, at + 2) if self.text.startswith(char, at + 1) else ("", self.end_of_field(at))
        return char, at + 1

    def end_of_field(self, start: int) -> int:
        depth = 0
        for at in range(start, len(self.text)):
            depth += (self.text[at] == "{") - (self.text[at] == "}")
            if depth <= 0:
                return at + 1
        return len(self.text)

    def directives(self) -> Iterator[dict[str, object]]:
        """The comments that may silence findings, each with the lines of the statement that it is on or above."""
        if "cudalint:" not in self.text:
            return
        waiting: list[tokenize.TokenInfo] = []
        first = 0
        for token in tokenize.generate_tokens(io.StringIO(self.normalized).readline):
            if token.type == tokenize.COMMENT:
                waiting += [token] if "cudalint:" in token.string else []
            elif token.type in (tokenize.NEWLINE, tokenize.ENDMARKER):
                for comment in waiting:
                    line, column = comment.start
                    start = self.line_starts[line - 1]
                    yield {"text": comment.string, "line": line, "last_line": token.start[0],
                           "column": self.offsets[start + column] - self.offsets[start] + 1,
                           "first_line": min(first or line, line)}
                waiting, first = [], 0
            elif token.type not in (tokenize.NL, tokenize.INDENT, tokenize.DEDENT):
                first = first or token.start[0]
