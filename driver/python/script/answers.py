"""Answers one question about each of several Python files. driver/python/reader.h has the forms."""
from __future__ import annotations

import base64
import json
import sys
import warnings

from extensions import read_setup
from kernels import read_kernels
from literals import File

QUESTIONS = {"kernels": read_kernels, "setup": read_setup}


def answer(question: str, data: bytes) -> dict[str, object]:
    version = "{}.{}".format(*sys.version_info)
    try:
        return QUESTIONS[question](File(data))
    except SyntaxError as error:
        place = f" on line {error.lineno}" if error.lineno else ""
        return {"error": f"Python {version} finds a syntax error{place}: {error.msg}"}
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return {"error": f"line {line} is not valid {error.encoding}; save it so, or declare its coding"}
    except (RecursionError, MemoryError):
        return {"error": "its Python nests too deeply"}
    except Exception as error:  # One file's fault must not cost the others their answers.
        return {"error": f"its Python could not be followed ({type(error).__name__}: {error})"}


def main(request: dict[str, object]) -> None:
    warnings.simplefilter("ignore")  # Such as for an unknown escape.
    sys.setrecursionlimit(4000)
    for text in request["texts"]:
        line = json.dumps(answer(request["question"], base64.b64decode(text)), ensure_ascii=False)
        sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")
