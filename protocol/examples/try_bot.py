#!/usr/bin/env python3
"""Tries your tic-tac-toe bot, on Windows, macOS or Linux. It needs only Python 3.9 or later.

    python try_bot.py check bot.py                    mark it on every 3x3 position
    python try_bot.py play bot.py                     play against it
    python try_bot.py online bot.py HOST --name Robo  put it on a server

A bot is a .py, .js, .jar, .c, .cpp, .java or .cs file, a program, or a command in quotes.
"""
from __future__ import annotations

import argparse
import base64
import contextlib
import functools
import hashlib
import io
import ipaddress
import itertools
import json
import math
import os
import queue
import random
import re
import secrets
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import time
import unicodedata
import urllib.parse
from collections import deque
from pathlib import Path
from typing import IO, Any, Callable, NamedTuple, NoReturn, Optional

Cell = tuple[int, int]
Message = dict[str, Any]


def printable(text: str) -> str:
    """Without the control characters by which a bot or a server could command the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text.expandtabs(4))


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line), flush=True)


def fail(*lines: str) -> NoReturn:
    sys.exit("\n".join(map(printable, lines)))


# Building a bot

# As in grading, Python's own modules come before the files beside the bot.
PYTHON_STARTER = ("import sys; del sys.argv[0]; __file__ = sys.argv[0]; "
                  "sys.path = [p for p in sys.path if p] + [sys.argv.pop()]; "
                  "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))")
DOTNET_PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><UseAppHost>false</UseAppHost><ImplicitUsings>enable</ImplicitUsings>
<TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
</PropertyGroup></Project>"""
ENVIRONMENT = {**os.environ, "PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1",
               "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", "DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1"}
BUILD_SECONDS = 120


def find_tool(file: Path, *names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return os.path.abspath(found)
    fail(f"{file.name} needs {' or '.join(names)}, which isn't on your PATH. Install it, and open a new terminal.")


def run_compiler(file: Path, folder: Path, *command: str) -> None:
    with tempfile.TemporaryFile() as output:
        try:
            status = subprocess.call(command, cwd=folder, env=ENVIRONMENT, timeout=BUILD_SECONDS,
                                     stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        except subprocess.TimeoutExpired:
            fail(f"{file.name} did not build within {BUILD_SECONDS} seconds.")
        output.seek(0)
        if status != 0:
            fail(f"{file.name} did not build:", *output.read(8192).decode(errors="replace").splitlines())


def build_native(file: Path, folder: Path) -> list[str]:
    is_c, program = file.suffix.lower() == ".c", str(folder / "bot.exe")
    compiler = find_tool(file, *(["gcc", "clang", "cc"] if is_c else ["g++", "clang++", "c++"]), "cl")
    if Path(compiler).stem.lower() == "cl":
        flags = ["/nologo", "/O2", "/EHsc", "/std:c17" if is_c else "/std:c++20", f"/Fe{program}", str(file)]
    else:
        flags = ["-O2", *(["-xc"] if is_c else ["-xc++", "-std=gnu++2a"]), "-o", program, str(file)]
        flags += [] if sys.platform == "win32" else ["-lm", "-pthread"]
    run_compiler(file, folder, compiler, *flags)
    return [program]


def build_java(file: Path, folder: Path) -> list[str]:
    run_compiler(file, folder, find_tool(file, "javac"), "-encoding", "UTF-8", "-d", str(folder),
                 "-sourcepath", str(file.parent), str(file))
    mains = [path for path in sorted(folder.rglob("*.class")) if b"\x01\x00\x04main" in path.read_bytes()]
    if not mains:
        fail(f"{file.name} has no main method. If your bot has several files, give the one that has it.")
    main_class = min(mains, key=lambda path: path.stem != file.stem).relative_to(folder).with_suffix("")
    return [find_tool(file, "java"), "-XX:+UseSerialGC", "-cp", str(folder), ".".join(main_class.parts)]


def build_csharp(file: Path, folder: Path) -> list[str]:
    compiler = find_tool(file, "mcs", "dotnet", "csc")
    if Path(compiler).stem.lower() == "dotnet":
        shutil.copyfile(file, folder / f"{file.stem}.cs")
        (folder / "bot.csproj").write_text(DOTNET_PROJECT)
        # With a folder as its only source of packages, it needs no network.
        run_compiler(file, folder, compiler, "build", "-c", "Release", "-o", "out", "--source", str(folder),
                     "-v:q", "-nodeReuse:false", "-p:UseSharedCompilation=false")
        return [compiler, str(folder / "out" / "bot.dll")]
    run_compiler(file, folder, compiler, "-optimize", "-out:bot.exe", str(file))
    return [*([] if sys.platform == "win32" else [find_tool(file, "mono")]), str(folder / "bot.exe")]


def command_for(bot: str, build_folder: Path) -> tuple[list[str] | str, Path]:
    """Builds it if need be. Gives its command, and the folder to run that in."""
    if not os.path.isfile(bot):
        words = []
        with contextlib.suppress(ValueError):
            words = shlex.split(bot, posix=sys.platform != "win32")
        if not words or not shutil.which(words[0].strip('"')):
            fail(f"There is no file or command {bot}")
        return bot if sys.platform == "win32" else words, Path.cwd()
    file = Path(os.path.abspath(bot))
    ending = file.suffix.lower()
    if ending == ".py":
        command = [sys.executable, "-c", PYTHON_STARTER, str(file), str(file.parent)]
    elif ending in (".js", ".mjs", ".cjs"):
        command = [find_tool(file, "node", "nodejs"), str(file)]
    elif ending == ".sh":
        command = [find_tool(file, "bash", "sh"), str(file)]
    elif ending == ".jar":
        command = [find_tool(file, "java"), "-XX:+UseSerialGC", "-jar", str(file)]
    elif ending in (".c", ".cc", ".cpp", ".cxx"):
        command = build_native(file, build_folder)
    elif ending == ".java":
        command = build_java(file, build_folder)
    elif ending == ".cs":
        command = build_csharp(file, build_folder)
    elif ending in (".zip", ".7z", ".tar", ".gz", ".tgz", ".rar"):
        fail(f"{file.name} is an archive. Unpack it, and give the file that has your bot's main program.")
    else:
        command = [str(file)]
    return command, file.parent


# Running a bot

MOVE = re.compile(r"\ufeff?\s*(-?\d+)[ \t]+(-?\d+)\s*", re.ASCII)
START_SECONDS = 2  # more for a process's first move
FREE_START_SECONDS = 0.05


def start_thread(job: Callable[..., None], *arguments: Any) -> threading.Thread:
    thread = threading.Thread(target=job, args=arguments, daemon=True)
    thread.start()
    return thread


class Process:
    """One run of a bot.

    Nothing that it prints before it reads a question may count as the answer. So a question's first byte is sent alone.
    Once that has been read, we put a marker into the bot's own output pipe, and only then send the rest.
    """

    def __init__(self, command: list[str] | str, folder: Path, log: deque[str]) -> None:
        self.log = log
        self.moves: queue.SimpleQueue[Optional[Cell]] = queue.SimpleQueue()  # one for each marker, at most
        self.to_send: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.receipts: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self.question_marker, self.end_marker = secrets.token_hex(16), secrets.token_hex(16)
        self.is_new = True
        self.has_read = False  # the latest question
        self.may_choose = False
        self.side: Optional[str] = None  # printed in place of a move
        self.unread, self.input = os.pipe()
        printed, self.output = os.pipe()
        try:
            self.child = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, start_new_session=True,
                                          stdin=self.unread, stdout=self.output, stderr=subprocess.PIPE)
        except OSError as error:
            fail(f"Your bot can't be run: {error}")
        if sys.platform == "win32":
            os.close(self.unread)
            start_thread(self.write_on_windows, os.dup(self.input))
        self.readers = [start_thread(self.read, open(printed, "rb"), True), start_thread(self.read, self.child.stderr, False)]

    def read(self, stream: IO[bytes], wants_move: bool) -> None:
        at_line_start = True
        with stream:
            while piece := stream.readline(4096):
                text = piece.decode(errors="replace").rstrip("\r\n")
                is_whole, at_line_start = at_line_start and piece.endswith(b"\n"), piece.endswith(b"\n")
                if text == self.question_marker:
                    wants_move = True
                elif text == self.end_marker:
                    self.moves.put(None)
                elif wants_move and is_whole and (move := MOVE.fullmatch(text)):
                    wants_move = False
                    self.moves.put((int(move[1]), int(move[2])))
                elif wants_move and is_whole and self.may_choose and text.strip().upper() in ("X", "O"):
                    wants_move, self.side = False, text.strip().upper()
                    self.moves.put((0, 0))
                elif text and not text.startswith('  File "<string>", line 1,'):  # PYTHON_STARTER
                    self.log.append(text[:300])

    def write_on_windows(self, pipe: int) -> None:
        """There, flushing a pipe waits until it has been read, with no time limit."""
        while data := self.to_send.get():
            try:
                os.write(pipe, data)
                os.fsync(pipe)
                self.receipts.put(True)
            except OSError:
                self.receipts.put(False)
        os.close(pipe)

    def send(self, data: bytes, deadline: float) -> bool:
        """Waits for the bot to read it. False if it ends first, or the time does."""
        if sys.platform == "win32":
            self.to_send.put(data)
            with contextlib.suppress(queue.Empty):
                return self.receipts.get(timeout=max(deadline - time.monotonic(), 0))
            return False
        else:
            import select  # which takes no pipes on Windows
            os.write(self.input, data)
            pause = 0.00005
            while True:
                is_over = self.child.poll() is not None or time.monotonic() > deadline
                is_waiting = bool(select.select([self.unread], [], [], 0)[0])
                if is_over or not is_waiting:
                    return not is_waiting
                time.sleep(pause)
                pause = min(pause * 1.5, 0.002)

    def ask(self, line: bytes, deadline: float, split: bool) -> Optional[Cell]:
        """None if it ends without a move, or the time does."""
        head = line[:1] if split and not self.is_new else b""
        self.has_read = bool(head) and self.send(head, deadline)
        if self.has_read or not head:
            if not self.is_new:
                os.write(self.output, f"\n{self.question_marker}\n".encode())
            self.has_read |= self.send(line[len(head):], deadline)
        self.is_new = False
        while self.child.poll() is None:
            with contextlib.suppress(queue.Empty):
                return self.moves.get(timeout=0.005)
            if time.monotonic() > deadline:
                return None
        os.write(self.output, f"\n{self.end_marker}\n".encode())  # its last words may still be in the pipe
        with contextlib.suppress(queue.Empty):
            return self.moves.get(timeout=5)
        return None

    def stop(self) -> None:
        """With whatever it has started, which might otherwise spin for ever."""
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            if sys.platform != "win32":
                os.close(self.unread)
                os.killpg(self.child.pid, 9)
            elif self.child.poll() is None:
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.child.pid)], capture_output=True, timeout=10)
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            self.child.kill()
            self.child.wait(10)
        self.to_send.put(b"")
        os.close(self.input)
        os.close(self.output)
        for reader in self.readers:
            reader.join(1)


class Answer(NamedTuple):
    move: Optional[Cell]
    seconds: float
    fault: str = ""
    timed_out: bool = False
    log: tuple[str, ...] = ()
    side: Optional[str] = None  # chosen in swap2, in which case `move` means nothing


class Bot:
    """Asks a bot for its moves, and starts it as often as that takes."""

    def __init__(self, command: list[str] | str, folder: Path, move_ms: int) -> None:
        self.command, self.folder, self.move_ms = command, folder, move_ms
        self.log: deque[str] = deque(maxlen=30)
        self.process: Optional[Process] = None
        self.previous = b""
        self.split: Optional[bool] = None  # whether it copes with a line in two parts, once that is known

    def ask(self, state: Message) -> Answer:
        """`state` has the fields of a server's, and X began its round."""
        clock_ms = math.inf if state.get("ms_left") is None else max(state["ms_left"] - 200, state["ms_left"] // 2)
        limit_ms, clock_ends = int(min(self.move_ms, clock_ms)), time.monotonic() + clock_ms / 1000
        line = turn_line(state, limit_ms)
        was_running = self.process is not None
        answer = self.attempt(line, limit_ms, clock_ends)
        if was_running and self.split is None:
            self.split = answer.move is not None
            if not self.split:  # perhaps it takes each read for a whole line, as many do in JavaScript
                self.attempt(self.previous, limit_ms, clock_ends)
                answer = self.attempt(line, limit_ms, clock_ends)
                self.split = False if answer.move else None
        self.previous = line
        if answer.side:
            return answer
        if answer.move and list(answer.move) not in legal_moves(state):
            return answer._replace(fault=why_illegal(state["board"], answer.move))
        return answer._replace(side=state["turn"]) if state.get("swap2", {}).get("can") == ["choose"] else answer

    def attempt(self, line: bytes, limit_ms: int, clock_ends: float) -> Answer:
        if self.split is False:
            time.sleep(0.002)  # the best that can be done for it to finish printing
        began, is_new = time.monotonic(), self.process is None
        process = self.process = self.process or Process(self.command, self.folder, self.log)
        deadline = min(began + limit_ms / 1000 + START_SECONDS * is_new, clock_ends)
        process.may_choose, process.side = b'"choose"' in line, None
        move = process.ask(line, deadline, self.split is not False)
        seconds = max(time.monotonic() - began - FREE_START_SECONDS * is_new, 0)
        if move:
            return Answer(move, seconds, log=self.take_log(), side=process.side)
        if not process.has_read and time.monotonic() < deadline:
            with contextlib.suppress(subprocess.TimeoutExpired):  # its input closes just before it ends
                process.child.wait(1)
        status = process.child.poll()
        self.stop()
        if status is None:
            clue = "Does it read just one line, and flush its move?" if process.has_read else "It never read its input."
            fault = f"ran out of time: took more than {max(round((deadline - began) * 1000), 0)} ms. {clue}"
        elif not is_new and not process.has_read:  # it ended after its last answer, which is no fault
            answer = self.attempt(line, limit_ms, clock_ends)
            return answer._replace(seconds=answer.seconds + seconds)
        elif status < 0:
            fault = f"was killed by signal {-status}"
        else:
            fault = f"exited with status {status}" + ("" if status else ", and printed no move")
        return Answer(None, seconds, fault, status is None, self.take_log())

    def take_log(self) -> tuple[str, ...]:
        return tuple(self.log.popleft() for _ in range(len(self.log)))

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            process.stop()


def legal_moves(state: Message) -> list[list[int]]:
    free = [[row, col] for row, marks in enumerate(state["board"]) for col, mark in enumerate(marks) if mark == "*"]
    return list(state.get("legal", free))


def why_illegal(board: list[str], move: Cell) -> str:
    row, col = move
    if not (0 <= row < len(board) and 0 <= col < len(board)):
        reason = "is off the board"
    else:
        reason = "is in the wrong small board" if board[row][col] == "*" else "is taken"
    return f"played {str(row)[:20]} {str(col)[:20]}, which {reason}"


def turn_line(state: Message, ms_left: int) -> bytes:
    line = {"you": state["turn"], "board": state["board"], "legal": legal_moves(state), "last": state["last"],
            "size": len(state["board"]), "win": state.get("win", 3), "variant": state.get("variant", "classic"),
            "round": state.get("round", 1), "ms_left": ms_left}
    line.update((extra, state[extra]) for extra in ("boards", "fading", "swap2") if extra in state)
    return json.dumps(line, separators=(",", ":")).encode() + b"\n"


def show_log(answer: Answer) -> None:
    say(*(f"  | {line}" for line in answer.log))


# The rules of 3x3, on a board of nine characters

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
EMPTY = "*" * 9
SWAP = str.maketrans("XO", "OX")


def winner(board: str) -> Optional[str]:
    return next((board[a] for a, b, c in LINES if board[a] == board[b] == board[c] and board[a] in "XO"), None)


def mover(board: str) -> str:
    return "X" if board.count("X") == board.count("O") else "O"


def place(board: str, index: int, mark: str) -> str:
    return board[:index] + mark + board[index + 1:]


def next_boards(board: str, mark: str) -> dict[Cell, str]:
    return {divmod(index, 3): place(board, index, mark) for index in range(9) if board[index] == "*"}


def rows_of(board: str, size: int = 3) -> list[str]:
    return [board[start:start + size] for start in range(0, len(board), size)]


@functools.cache
def minimax(board: str) -> int:
    """For the mover: 1 is a win, 0 a tie and -1 a loss."""
    if winner(board):
        return -1
    return max((-minimax(after) for after in next_boards(board, mover(board)).values()), default=0)


# check

COLUMNS = {"legal": "Legal moves", "wins_taken": "Wins taken", "blocks_made": "Blocks made", "best_moves": "Best moves"}
RUBRICS = {"decent": ["legal", "wins_taken", "blocks_made"], "perfect": ["legal", "best_moves"]}
MAX_TIMEOUTS = 20


class Position:
    def __init__(self, board: str, last: Optional[Cell]) -> None:
        self.board, self.last, self.marks = board, last, 9 - board.count("*")
        moves = next_boards(board, mover(board))
        wins = [cell for cell, after in moves.items() if winner(after)]
        threats = [cell for cell, after in next_boards(board, mover(board).translate(SWAP)).items() if winner(after)]
        best = [cell for cell, after in moves.items() if -minimax(after) == minimax(board)]
        wanted = {"legal": list(moves), "wins_taken": wins, "blocks_made": threats if not wins and len(threats) == 1 else [],
                  "best_moves": best if len(best) < len(moves) else []}
        self.wanted = {column: cells for column, cells in wanted.items() if cells}  # in the columns that apply
        self.group = (self.marks, "wins_taken" in self.wanted, "blocks_made" in self.wanted)

    def missed(self, answer: Answer) -> list[str]:
        return [column for column, cells in self.wanted.items() if answer.move not in cells]


def all_positions() -> list[Position]:
    """In an order that makes any first few a fair sample."""
    found: dict[str, Position] = {}

    def visit(board: str, last: Optional[Cell]) -> None:
        if board not in found and "*" in board and not winner(board):
            found[board] = Position(board, last)
            for cell, after in next_boards(board, mover(board)).items():
                visit(after, cell)

    visit(EMPTY, None)
    positions = list(found.values())
    return [positions[i * 1009 % len(positions)] for i in range(len(positions))]


def features_of(position: Position) -> set[tuple[int, str]]:
    return set(enumerate(mover(position.board) + position.board))


def ask_all(bot: Bot, positions: list[Position]) -> tuple[dict[Position, Answer], str]:
    """Gives the answers that count, and why it stopped if that was early."""
    waiting = deque(positions)
    answers: dict[Position, Answer] = {}
    timeouts, seconds, has_moved = 0, 0.0, False
    common = features_of(positions[0])  # to all its timeouts
    while waiting:
        if timeouts == MAX_TIMEOUTS:
            return answers, f"it ran out of time {MAX_TIMEOUTS} times"
        if not has_moved and (len(answers) == 30 or timeouts == 4):
            return answers, "it printed no move at all"
        if seconds * 1000 >= 100 * bot.move_ms:
            # A power of two, so that a slightly faster or slower run gets the same mark.
            counted = itertools.islice(answers.items(), 1 << (len(answers).bit_length() - 1))
            return dict(counted), f"it is too slow: all its moves together may take {bot.move_ms / 10:g} seconds"
        position = waiting.popleft()
        answer = answers[position] = bot.ask({"turn": mover(position.board), "board": rows_of(position.board),
                                              "last": position.last})
        has_moved = has_moved or answer.move is not None
        if answer.timed_out:  # the like of it would use up the timeouts, so they go last
            common = features_of(position) & common if timeouts else features_of(position)
            timeouts += 1
            waiting = deque(sorted(waiting, key=lambda other: (common <= features_of(other), other.group == position.group)))
        else:
            seconds += answer.seconds
        if sys.stderr.isatty() and (len(answers) % 20 == 1 or answer.seconds > 0.1):
            print(f"{len(answers)} of {len(positions)} positions", end="\r", file=sys.stderr, flush=True)
    return answers, ""


def show_failure(position: Position, answer: Answer, rubric: str) -> None:
    column = min(position.missed(answer), key=lambda column: (column == "legal", column not in RUBRICS[rubric]))
    cells = " or ".join(f"{row} {col}" for row, col in position.wanted[column])
    reason = {"legal": "any empty cell", "wins_taken": "which wins at once", "blocks_made": "which blocks a line",
              "best_moves": "which can still " + ("win" if minimax(position.board) == 1 else "tie")}[column]
    made = answer.fault or "played " + " ".join(map(str, answer.move or ()))
    notes = [f"Your bot is {mover(position.board)}.", f"It {made}", f"Wanted: {cells} ({reason})"]
    say("", "     0 1 2", *(f"  {row}  {' '.join(marks)}    {notes[row]}" for row, marks in enumerate(rows_of(position.board))))


def check(bot: Bot, options: argparse.Namespace) -> None:
    positions = all_positions()
    answers, why_stopped = ask_all(bot, positions)
    tenths = {}
    for column, title in COLUMNS.items():
        total = sum(column in position.wanted for position in positions)
        passed = sum(answer.move in position.wanted.get(column, []) for position, answer in answers.items())
        tenths[column] = passed * 1000 // total
        say(f"{title:<12} {tenths[column] / 10:5.1f}%  {passed:4} of {total}")
    twice = tenths["wins_taken"] + tenths["blocks_made"] if options.rubric == "decent" else 2 * tenths["best_moves"]
    tenths["score"] = twice * tenths["legal"] // 2000
    say(f"{'Score':<12} {tenths['score'] / 10:5.1f}   by the rubric '{options.rubric}'")
    if why_stopped:
        say("", f"{len(positions) - len(answers)} positions weren't tried, and count as failed, because {why_stopped}.")

    failed = sorted((position for position in answers if position.missed(answers[position])), key=lambda each: each.marks)
    costly = [position for position in failed if set(position.missed(answers[position])) & set(RUBRICS[options.rubric])]
    if failed:
        say("", "The simplest boards that it got wrong" + ("" if costly else ", at no cost under this rubric")
            + ". Rows and columns count from 0.")
    for position in (costly or failed)[:3]:
        show_failure(position, answers[position], options.rubric)
    for timed_out in (False, True):
        if silent := [each for each in failed if not answers[each].move and answers[each].timed_out == timed_out]:
            first = answers[silent[0]]
            say("", f"Positions where it {'ran out of time' if timed_out else 'crashed'}: {len(silent)}. "
                f"On {' '.join(rows_of(silent[0].board))} it {first.fault}")
            show_log(first)
    say("", "Summary: " + " ".join(f"{column}={value / 10:.1f}" for column, value in tenths.items()))


# play

def local_state(board: str, last: Optional[Cell]) -> Message:
    """Of 3x3, or with 81 cells of Ultimate."""
    rows = rows_of(board, math.isqrt(len(board)))
    state: Message = {"turn": mover(board), "board": rows, "last": last}
    if len(rows) == 3:
        return {**state, "legal": legal_moves(state), "winner": winner(board)}
    small = ["".join(row[left:left + 3] for row in rows[top:top + 3]) for top in (0, 3, 6) for left in (0, 3, 6)]
    boards = "".join(winner(each) or ("*" if "*" in each else "-") for each in small)
    allowed = [index for index in range(9) if boards[index] == "*"]
    if last and (sent_to := last[0] % 3 * 3 + last[1] % 3) in allowed:
        allowed = [sent_to]
    legal = [[row, col] for row, col in legal_moves(state) if row // 3 * 3 + col // 3 in allowed]
    return {**state, "variant": "ultimate", "boards": rows_of(boards), "legal": legal, "winner": winner(boards)}


def show_board(state: Message) -> None:
    size = len(state["board"])
    say("", "   " + "   ".join(" ".join(three) for three in rows_of("123456789"[:size])))
    for row, marks in enumerate(state["board"]):
        if row in (3, 6):
            say("   ------+-------+------")
        shown = "".join("." if mark == "*" and [row, col] not in state["legal"] else mark for col, mark in enumerate(marks))
        results = "    " + " ".join(state["boards"][row]) if size == 9 and row < 3 else ""
        say(f"{row + 1}  " + " | ".join(" ".join(three) for three in rows_of(shown)) + results)
    say("")


def ask_person(state: Message) -> Cell:
    size = len(state["board"])
    while True:
        words = input(f"Row (1-{size}): ").replace(",", " ").split()
        if len(words) == 1:
            words += input(f"Column (1-{size}): ").split()
        for row, col in state["legal"]:
            if words == [str(row + 1), str(col + 1)]:
                return row, col
        say("Choose a cell that shows a *.")


def play(bot: Bot, options: argparse.Namespace) -> None:
    size, person = 9 if options.variant == "ultimate" else 3, "O" if options.second else "X"
    board = "*" * size * size
    state = local_state(board, None)
    say(f"You are {person}. Here rows and columns count from 1; your bot counts them from 0.")
    if size == 9:
        say("You may take a *, but not a dot. On the right are the small boards' results.")
    while state["legal"] and not state["winner"]:
        if state["turn"] == person:
            show_board(state)
            row, col = ask_person(state)
        else:
            answer = bot.ask(state)
            show_log(answer)
            if answer.fault or not answer.move:
                show_board(state)
                fail(f"Your bot loses: it {answer.fault}")
            row, col = answer.move
            say(f"Your bot plays row {row + 1}, column {col + 1}.")
        board = place(board, row * size + col, state["turn"])
        state = local_state(board, (row, col))
    show_board(state)
    say("It's a tie." if not state["winner"] else "You win." if state["winner"] == person else "Your bot wins.")


# online

MAX_MESSAGE_BYTES = 256 * 1024
QUIET_SECONDS = 20
RECONNECT_SECONDS = 300


class Address(NamedTuple):
    host: str
    port: int
    tls: bool


def address(text: str) -> Address:
    url = urllib.parse.urlsplit(text if "://" in text else f"//{text}")
    if not url.hostname or url.scheme not in ("", "tls"):
        raise ValueError(text)
    url.hostname.encode("idna")  # raises now what connecting would
    return Address(url.hostname, 7733 if url.port is None else url.port, url.scheme == "tls")


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def saved_text(name: str, first: str, replace: bool = False) -> str:
    """What that file holds, which is `first` if it is new."""
    home = Path(os.environ.get("XDG_DATA_HOME") or os.environ.get("APPDATA") or Path.home() / ".local/share")
    file = home / "ttt" / "bots" / name
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if replace or not file.exists() or not file.stat().st_size:
            file.touch(0o600)
            file.write_text(first)
        return file.read_text(errors="replace").strip()
    except OSError as error:
        fail(f"What proves your name and the server's can't be saved: {error}")


def saved_token(server: str, name: str) -> str:
    """One for each server and name, so that no other server learns what proves this name."""
    digest = hashlib.sha256(f"{server} {name_key(name)}".encode(errors="replace")).hexdigest()
    return saved_text(f"{digest[:32]}.token", secrets.token_hex(16))


class ServerKey:
    """The key that an address first showed, saved beside its tokens. They go to no other."""

    def __init__(self, server: Address, accepted: Optional[str]) -> None:
        self.server, self.accepted = server, accepted
        self.seen: Optional[str] = None  # in this run

    def check(self, link: ssl.SSLSocket) -> str:
        """Gives what this server's tokens are saved under."""
        host, port, has_certificate = self.server
        if has_certificate:  # which the handshake has checked
            return f"{host} {port}"
        digest = hashlib.sha256(link.getpeercert(binary_form=True) or b"").digest()
        key = "SHA256:" + base64.b64encode(digest).decode().rstrip("=")
        self.require(key, self.seen or self.accepted or key)
        self.seen = key
        saved = saved_text(urllib.parse.quote(f"{host}:{port}", safe="") + ".key", key, replace=key == self.accepted)
        if saved != key and ipaddress.ip_address(link.getpeername()[0]).is_loopback:
            return f"{host} {port} {key}"  # on this machine it is just another server, with tokens of its own
        self.require(key, saved)
        return f"{host} {port}"

    @staticmethod
    def require(key: str, expected: str) -> None:
        if key != expected:
            fail(f"The server's key is {key}, and should be {expected}. Someone may be posing as it, so nothing was sent.",
                 "If the host has replaced the server, ask for the key in its log, and give that with --accept-key.")


class Connection:
    """Raises OSError when it is lost."""

    def __init__(self, link: socket.socket) -> None:
        self.link = link
        self.received = b""
        self.events: deque[Message] = deque(maxlen=1000)

    def read(self) -> Message:
        while b"\n" not in self.received and len(self.received) <= MAX_MESSAGE_BYTES:
            if not (data := self.link.recv(65536)):
                raise ConnectionError("the server closed the connection")
            self.received += data
        line, _, self.received = self.received.partition(b"\n")
        try:
            message: Message = json.loads(line)
            is_farewell = message["type"] == "error" and "id" not in message and "retry_ms" not in message
        except (ValueError, TypeError, KeyError, RecursionError):
            fail("That is not a ttt server.")
        if is_farewell and message["code"] in ("shutting_down", "server_full", "timeout", "renamed"):
            raise ConnectionError(message["message"])
        if is_farewell:
            refuse(message)
        if message["type"] in ("state", "tournament"):
            self.events.append(message)
        return message

    def ask(self, kind: str, harmless: tuple[str, ...] = (), **fields: Any) -> Message:
        """Gives the reply. A refusal ends the program, unless its code is `harmless`."""
        gives_up_at = time.monotonic() + RECONNECT_SECONDS
        while True:
            self.link.sendall(json.dumps({"type": kind, "id": kind, **fields}).encode() + b"\n")
            while "id" not in (reply := self.read()) and "retry_ms" not in reply:
                if time.monotonic() > gives_up_at:
                    raise ConnectionError("the server doesn't answer")
            if "retry_ms" not in reply or time.monotonic() + reply["retry_ms"] / 1000 > gives_up_at:
                break
            time.sleep(reply["retry_ms"] / 1000)
        if reply["type"] == "error" and reply["code"] not in harmless:
            refuse(reply)
        return reply

    def next_event(self) -> Message:
        while not self.events:
            try:
                self.read()
            except socket.timeout:
                self.ask("ping")
        return self.events.popleft()


def refuse(error: Message) -> NoReturn:
    advice = {"name_taken": " Choose another with --name.", "invite_required": " Give the phrase with --invite.",
              "tls_required": " Put tls:// before the host."}
    fail(f"The server says: {error['message']}{advice.get(error['code'], '')}")


def with_x_first(state: Message) -> Message:
    """Many bots count the marks to see whose turn it is, so they are shown whoever began the round as X."""
    starter = state["players"][(state["round"] - 1 + state.get("second", False)) % 2]
    if starter["symbol"] == "X" or state.get("opening_rule") == "swap2":
        return state
    swapped = {key: [row.translate(SWAP) for row in state[key]] for key in ("board", "boards") if key in state}
    return {**state, **swapped, "turn": state["turn"].translate(SWAP)}


def actor(state: Message) -> Message:
    players: list[Message] = state["players"]
    seat: int = state["swap2"]["by"] if "swap2" in state else int(players[1]["symbol"] == state["turn"])
    return players[seat]


class Player:
    """A bot's visit to a server, which outlasts any one connection."""

    def __init__(self, bot: Bot, options: argparse.Namespace) -> None:
        self.bot, self.options = bot, options
        self.name: str = options.name
        self.signed_in = False
        self.match: Optional[str] = None  # in progress
        self.round_reported = 0
        self.has_entered = False  # the tournament, or the friend's match
        self.is_done = False

    def run(self, server: Connection, token: str) -> None:
        server.ask("use", features=["variants"], harmless=("bad_request",))
        welcome = server.ask("hello", name=self.name, token=token, invite=self.options.invite)
        if name_key(welcome["name"]) != name_key(self.name):
            say(f"The host has renamed your bot {welcome['name']}. Go on starting it with the old --name.")
        self.name, self.signed_in = welcome["name"], True
        if self.match and self.match != welcome["match"]:  # it ended while we were away
            self.report(server.ask("show", match=self.match))
            server.events = deque((event for event in server.events if "id" not in event), server.events.maxlen)
        if code := self.options.tournament:
            if not self.has_entered:
                say(f"{self.name} has entered {server.ask('tournament_join', tournament=code)['title']}.")
                self.has_entered = True
            server.ask("follow", tournament=code)
        is_seated, handled = bool(welcome["match"]), None
        while is_seated or not self.is_done:
            if not is_seated and not code:
                self.ask_for_match(server)
            event = server.next_event()
            if event["type"] == "tournament":
                self.is_done = event["status"] == "ended"
                continue
            is_seated = not event["match_result"]
            self.report(event)
            # A state is sent again when someone connects, and a later one makes it out of date.
            moment = (event["match"], event["round"], event["ply"], event["turn"], "swap2" in event)
            if is_seated and moment != handled and not any(later["type"] == "state" for later in server.events):
                handled = moment
                self.act(server, event)
        if code and (own := (table := server.ask("tournament", tournament=code)).get("own")):
            say(f"The tournament has ended: place {own['rank']} of {table['entrant_count']}. Points: {own['points']:g}.")

    def ask_for_match(self, server: Connection) -> None:
        options, self.has_entered = self.options, True
        if options.join:
            server.ask("join", code=options.join)
        elif server.ask("play", opponent="anyone" if options.anyone else "computer", level=options.level,
                        variant=options.variant, size=options.size, rounds=options.rounds)["type"] == "waiting":
            say("Waiting for an opponent.")

    def act(self, server: Connection, state: Message) -> None:
        if state["result"]:
            server.ask("next", match=state["match"], round=state["round"], harmless=("no_match",))
        elif actor(state)["name"] == self.name:
            answer, moved_on = self.bot.ask(with_x_first(state)), ("stale", "no_match", "not_your_turn")
            show_log(answer)
            if answer.side and not answer.fault:
                server.ask("choose", moved_on, symbol=answer.side, match=state["match"], ply=state["ply"])
            elif answer.move and not answer.fault:
                server.ask("move", moved_on, row=answer.move[0], col=answer.move[1], match=state["match"], ply=state["ply"])
            else:
                say(f"Your bot {answer.fault}")
                server.ask("resign", moved_on, match=state["match"], round=state["round"], note=answer.fault)
                self.bot.stop()

    def report(self, state: Message) -> None:
        names = {player["symbol"]: player["name"] for player in state["players"]}
        if self.match != state["match"]:
            self.match, self.round_reported = state["match"], 0
            say(f"Match {self.match}: {' against '.join(names.values())}.")
        if (result := state["result"]) and self.round_reported != state["round"]:
            self.round_reported = state["round"]
            say(f"Round {state['round']}: {names.get(result['winner'], 'nobody')} wins ({result['reason']}).")
        if state["match_result"]:
            scores = ", ".join(f"{player['name']} {player['score']}" for player in state["players"])
            say(f"The match is over ({state['match_result']['reason']}): {scores}")
            self.match = None
            if not self.options.tournament:  # an unfinished match stands in for a new one, except for a friend's
                self.is_done = self.has_entered or not self.options.join


def start_tls(link: socket.socket) -> ssl.SSLSocket:
    """Anyone on the path can rewrite what comes before the handshake, so nothing in it is believed or kept."""
    if Connection(link).ask("start_tls", harmless=("bad_request", "not_allowed"))["type"] != "ok":
        fail("The server refused to encrypt the connection, so nothing was sent.",
             "Either someone is posing as it, or it is old, and its host must upgrade it.")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # ServerKey does the checking
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    return context.wrap_socket(link)


def connect(server: Address) -> ssl.SSLSocket:
    with socket.create_connection((server.host, server.port), QUIET_SECONDS) as link:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return ssl.create_default_context().wrap_socket(link, server_hostname=server.host) if server.tls else start_tls(link)


def online(bot: Bot, options: argparse.Namespace) -> None:
    player, key, gives_up_at = Player(bot, options), ServerKey(options.server, options.accept_key), 0.0
    while True:
        try:
            with connect(options.server) as link:
                return player.run(Connection(link), saved_token(key.check(link), options.name))
        except OSError as error:
            if player.signed_in:
                say("The connection was lost. Reconnecting...")
                player.signed_in, gives_up_at = False, time.monotonic() + RECONNECT_SECONDS
            elif time.monotonic() > gives_up_at:
                fail(f"Cannot play on {options.server.host}, port {options.server.port}: {error}")
        time.sleep(random.uniform(0.2, 1))


def milliseconds(text: str) -> int:
    if not 1 <= int(text) <= 3_600_000:
        raise ValueError(text)
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True, metavar="{check,play,online}")

    def add_command(action: Callable[[Bot, argparse.Namespace], None]) -> argparse.ArgumentParser:
        command = commands.add_parser(action.__name__)
        command.set_defaults(action=action)
        command.add_argument("bot", metavar="FILE", help="the file that you hand in, or a command in quotes")
        command.add_argument("--move-ms", type=milliseconds, default=1000, metavar="N", help="time for a move (1000)")
        return command

    add_command(check).add_argument("--rubric", choices=list(RUBRICS), default="decent",
                                    help="decent: never miss a win or a block. perfect: never worsen the result")
    command = add_command(play)
    command.add_argument("--variant", choices=["classic", "ultimate"])
    command.add_argument("--second", action="store_true", help="let your bot move first")
    command = add_command(online)
    command.add_argument("server", type=address, metavar="[tls://]HOST[:PORT]")
    command.add_argument("--name", required=True)
    command.add_argument("--invite", metavar="PHRASE", help="if the server wants one for new names")
    command.add_argument("--accept-key", metavar="SHA256:...", help="the key in the server's log, if it has been replaced")
    whom = command.add_mutually_exclusive_group()
    whom.add_argument("--tournament", metavar="CODE", help="enter it, and play to its end")
    whom.add_argument("--join", metavar="CODE", help="play the friend who has that code")
    whom.add_argument("--anyone", action="store_true", help="play whoever comes")
    whom.add_argument("--level", choices=["easy", "medium", "hard"], help="play the computer (medium, by default)")
    command.add_argument("--variant", choices=["classic", "ultimate", "misere", "vanishing", "exact", "majority"])
    command.add_argument("--size", type=int, metavar="N")
    command.add_argument("--rounds", type=int, metavar="N")
    return parser.parse_args()


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows code page lacks most letters
    options = parse_options()
    build_folder = Path(tempfile.mkdtemp(prefix="try_bot-"))
    try:
        bot = Bot(*command_for(options.bot, build_folder), options.move_ms)
        try:
            options.action(bot, options)
        finally:
            bot.stop()
    except (KeyboardInterrupt, EOFError):
        fail("", "Stopped.")
    finally:
        shutil.rmtree(build_folder, ignore_errors=True)


if __name__ == "__main__":
    main()
