"""A lone input takes another path from a batch, so each test runs both ways."""

import pytest

from citeweave.coding.task import Task

TASK = Task("double", "Double it.", "stdin")


@pytest.fixture(params=["batched", "singly"])
def run(request, runner):
    def run(source, inputs, seconds=1):
        batches = [inputs] if request.param == "batched" else [[each] for each in inputs]
        return [
            one for batch in batches for one in runner.run(TASK, source, batch, seconds=seconds)
        ]

    return run


@pytest.mark.parametrize(
    "source",
    [
        "print(2 * int(input()))",
        "print(2 * int(sys.stdin.buffer.read()), end='')",
        "print(2 * int(open(0).read()))",
        "print(2 * int(open('/dev/stdin').read()))",
        "os.write(1, b'%d' % (2 * int(os.read(0, os.fstat(0).st_size))))",
        "out = open(1, 'w'); out.write(str(2 * int(input())))",
        "if __name__ == '__main__': print(2 * int(input())); exit(); print('more')",
        "print(2 * int(input()), flush=True); os._exit(0)",
        "import atexit; atexit.register(print, 2 * int(input()))",
        "print('noise', file=sys.stderr); print(2 * int(input()))",
        "import threading, time\nthreading.stack_size(2**28)\n"
        "threading.Thread(target=lambda: (time.sleep(0.01), print(2 * int(input())))).start()",
        "sys.seen = getattr(sys, 'seen', 1) + 1; print(sys.seen * int(input()))",
        "open('log', 'a').write('xx'); print(os.path.getsize('log') * int(input()))",
    ],
)
def test_a_program_runs_afresh_however_it_reads_and_ends(run, source):
    behaviours = run(f"import os, sys\n{source}", ["1\n", "21", "4\n"])
    assert [(each.error, each.value.strip()) for each in behaviours] == [
        ("", output) for output in ("2", "42", "8")
    ]


@pytest.mark.parametrize(
    ("deed", "status", "words"),
    [
        ("input()", "error", "EOFError: EOF when reading a line (line 4)"),
        ("exit(3)", "error", "code 3"),
        ("threading.Thread(target=lambda: 1 / 0).start()", "error", "ZeroDivisionError"),
        ("__import__('ctypes').string_at(0)", "error", "signal 11"),
        ("while True: pass", "timeout", "0.2 s"),
        ("print('x' * 9 * 2**20)", "limit", "8 MiB"),
        ("bytearray(2**33)", "limit", "memory"),
    ],
)
def test_one_bad_input_does_not_lose_the_others(run, deed, status, words):
    source = f"import threading\nx = int(input())\nif x == 2:\n    {deed}\nprint(x)"
    first, bad, last = run(source, ["1", "2", "3"], seconds=0.2)
    assert (first.value, bad.status, last.value) == ("1\n", status, "3\n")
    assert words in bad.error


def test_large_and_accented_text_gets_through(run):
    text = "é 12345\n" * 100_000
    behaviours = run("import sys; sys.stdout.write(sys.stdin.read())", [text, ""])
    assert [each.value for each in behaviours] == [text, ""]
