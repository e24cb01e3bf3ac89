"""Bots that play until the server dies under them, and then check that it forgot nothing they saw."""
import random
import threading
from contextlib import closing

from server import PATIENCE
from wire import Bot, free_cells


class Player:
    def __init__(self, name, opponent):
        self.name = name
        self.opponent = opponent
        self.random = random.Random(name)
        self.states_seen = 0
        self.unchecked = {}  # the last state of each match since the last check

    def play_until_cut_off(self, server):
        try:
            with closing(Bot(server)) as bot:
                bot.send("hello", name=self.name, token=f"the token of {self.name}")
                while True:
                    self.react(bot, bot.read())
        except OSError:
            pass

    def react(self, bot, message):
        if message["type"] == "state":
            self.states_seen += 1
            self.unchecked[message["match"]] = message
        if message.get("match_result") or (message["type"] == "welcome" and not message["match"]):
            bot.send("play", opponent=self.opponent, name="Guest", rounds=3)
        elif message.get("result"):
            bot.send("next")
        elif message["type"] == "state":
            mine = [p["symbol"] for p in message["players"] if p["name"] == self.name or self.opponent == "guest"]
            if message["turn"] in mine:
                row, col = self.random.choice(free_cells(message["board"]))
                bot.send("move", row=row, col=col, match=message["match"], ply=message["ply"])

    def check(self, bot):
        for match, seen in self.unchecked.items():
            now = bot.expect("state", "show", match=match)
            assert (now["round"], now["ply"]) >= (seen["round"], seen["ply"])
            assert seen["match_result"] in (None, now["match_result"])
            if now["round"] == seen["round"]:
                assert seen["result"] in (None, now["result"])
                assert all(was in ("*", mark) for was, mark in zip("".join(seen["board"]), "".join(now["board"])))
        self.unchecked.clear()


class Crowd:
    def __init__(self):
        opponents = ["anyone"] * 8 + ["computer"] * 3 + ["guest"]
        self.players = [Player(f"Player {number}", opponent) for number, opponent in enumerate(opponents)]

    def start(self, server):
        self.threads = [threading.Thread(target=p.play_until_cut_off, args=(server,)) for p in self.players]
        for thread in self.threads:
            thread.start()

    def join(self):
        for thread in self.threads:
            thread.join(PATIENCE)
            assert not thread.is_alive()

    def progress(self):
        return [player.states_seen for player in self.players]

    def check(self, server):
        """While nobody plays."""
        with closing(Bot(server)) as bot:
            for player in self.players:
                player.check(bot)
            stats = bot.ask("stats", limit=100)
            counts = server.query("SELECT count(*), count(*) - count(winner) FROM rounds WHERE reason != 'abort'")
            games, ties = map(int, counts[0].split("|"))
            totals = [sum(player[key] for player in stats["players"]) for key in ("wins", "losses", "ties")]
            assert (stats["games"], stats["ties"], totals) == (games, ties, [games - ties, games - ties, 2 * ties])
            assert server.is_on_postgres or server.query("PRAGMA integrity_check") == ["ok"]
            return games
