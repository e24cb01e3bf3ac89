"""The organiser's pace, arrivals, the wall chart, a series, and the host stepping in."""
import csv
import io
import re
import time

from server import run_server, wait_until
from wire import FIRST_WINS, Bot, pair, play, tournament_of


def report(server, computer, code, *flags):
    run = computer.run("tournament", server.address, "--code", code, *flags)
    assert run.returncode == 0, run.stderr
    return list(csv.DictReader(io.StringIO(run.stdout))) if "--csv" in flags else run.stdout


def pairings_of(bot, code, **fields):
    return bot.expect("pairings", "pairings", tournament=code, **fields)["pairings"]


def lose_stage(bots, code, stage):
    """Player 2 of each pairing resigns."""
    by_name = {bot.welcome["name"]: bot for bot in bots}
    wait_until(lambda: (made := pairings_of(bots[0], code, stage=stage))
               and all(one["match"] or not one["players"][1] for one in made))
    for pairing in pairings_of(bots[0], code, stage=stage):
        if pairing["match"]:
            by_name[pairing["players"][1]].expect("state", "resign")


def test_a_hold_outlasts_a_crash_and_a_disputed_knockout_is_judged_in_it(server):
    names = ("Ada", "Bo", "Cy", "Di")
    bots = [Bot(server, name) for name in names]
    code = tournament_of(bots[0], *bots, format="knockout", pause_seconds=0)
    bots[0].expect("not_allowed", "tournament_hold", tournament=code, hold=True)
    bots[0].expect("tournament", "tournament_start", tournament=code)
    bots[1].expect("not_allowed", "tournament_hold", tournament=code, hold=True)
    bots[0].expect("tournament", "tournament_hold", tournament=code, hold=True)
    lose_stage(bots, code, 1)
    server.restart()
    bots = [Bot(server, name) for name in names]
    held = bots[0].expect("tournament", "tournament_judge", tournament=code, pairing=1, points=[0, 1])
    assert (held["held_by_organiser"], held["stage"]) == (True, 1)
    bots[0].expect("tournament", "tournament_hold", tournament=code, hold=False)
    first, second, final = wait_until(lambda: len(made := pairings_of(bots[0], code)) == 3 and made)
    assert set(final["players"]) == {first["players"][1], second["players"][0]}


def test_the_organiser_sets_the_pace_by_keys_and_makes_the_same_again(server, pane):
    pane.start(server.address, "--name", "Host").see("Hello")
    pane.press("t", "Enter", "Down", "Down", "Right", "Right", "Down", "Right", "Enter")
    code = re.search(r"code (\w{6})", pane.see("Tournament: Swiss, code"))[1]
    bots = [Bot(server, name) for name in ("Ada", "Bo", "Cy", "Di")]
    for bot in bots:
        bot.expect("tournament", "tournament_join", tournament=code)
    pane.see("4 entrants", "Everyone is here")
    bots.pop().close()
    pane.see(r"Away: Di\.")
    bots.append(Bot(server, "Di"))
    pane.see("Everyone is here")
    pane.press("o", "Enter")
    pane.see("stage 1 of 2")
    pane.press("h")
    pane.see("on hold")
    pane.press("g")
    lose_stage(bots, code, 1)
    pane.see("(?s)1-0.*1-0", "this stage")
    pane.press("o")
    pane.see("begin the next stage now")
    pane.press("Enter")
    lose_stage(bots, code, 2)
    pane.see("It has ended", "(?s)1-0.*1-0.*1-0.*1-0")
    pane.press("t")
    pane.see("The same again")
    pane.press("w")
    again = re.search(r"code (\w{6})", pane.see("0 entrants"))[1]
    made = bots[0].expect("tournament", "tournament", tournament=again)
    assert again != code and (made["in_series"], made["stages"], made["move_seconds"]) == (True, 2, 120)
    pane.press("y")
    pane.see("after 1 evening", r"1 +\w+ +2 +1 +2")


def test_the_projector_says_how_to_join_and_an_arrival_goes_straight_in(start_server, new_pane):
    server = start_server("--ssh-port", "2222")
    host = Bot(server, "Host")
    code = tournament_of(host)
    projector = new_pane().start("tournament", server.address, "--code", code, "--follow")
    projector.see("█", rf"ssh -t -p 2222 \S+ {code}", f"or ttt-client 127.0.0.1:{server.port} {code}")
    ada = new_pane().start(server.address, code.lower(), "--name", "Ada")
    ada.see("You are in")
    projector.see("Entered: Ada")
    ada.press("C-c")
    wait_until(lambda: host.expect("tournament", "tournament", tournament=code).get("away") == ["Ada"])
    assert "away" not in Bot(server).expect("tournament", "tournament", tournament=code)
    ada.start(server.address).see("You are in")


def test_the_warning_of_a_forfeit_counts_down(server, pane):
    host, bo, cy = (Bot(server, name) for name in ("Host", "Bo", "Cy"))
    code = tournament_of(host, bo)
    pane.start(server.address, code, "--name", "Ada").see("You are in")
    pane.press("Escape")
    pane.see("New game")
    pane.type(cy.expect("waiting", "play", opponent="friend")["code"])
    pane.see("these terms")
    pane.press("Enter")
    pane.see("Cy", "Row|to move")
    host.expect("tournament", "tournament_start", tournament=code)
    left = r"(?s)you\s+forfeit\..*?(\d:\d\d)\s+left"
    first = re.search(left, pane.see(left))[1]
    wait_until(lambda: re.search(left, pane.see(left))[1] < first)


def test_a_round_robin_is_played_as_its_printed_schedule_says(server, computer):
    bots = [Bot(server, name) for name in ("Ada", "Bo", "Cy", "Di", "Ed")]
    pair(bots[4], bots[0])
    play(bots[4], bots[0], FIRST_WINS)  # so that the ratings aren't in order of entry
    code = tournament_of(bots[0], *bots, format="round_robin", pause_seconds=0, title="=Cup")
    before = {row["name"]: row for row in report(server, computer, code, "--crosstable", "--csv")}
    printed = report(server, computer, code, "--crosstable")
    bots[0].expect("tournament", "tournament_start", tournament=code)
    for stage in range(1, 6):
        lose_stage(bots, code, stage)
    after = report(server, computer, code, "--crosstable", "--csv")
    for row in after:
        for stage in range(1, 6):
            assert row[f"stage_{stage}"][2:] == before[row["name"]][f"stage_{stage}"]
    for row in report(server, computer, code, "--pairings", "--csv"):
        text = f"{row['player1']} v {row['player2']}" if row["player2"] else f"{row['player1']}: bye"
        assert re.search(rf"Stage {row['stage']} .*{text}", printed)
        assert list(row.items())[-2:] == [("title", "'=Cup"), ("date", after[0]["date"])]
    assert abs(time.mktime(time.strptime(after[0]["date"], "%Y-%m-%d")) - time.time()) < 2 * 86400


def test_a_series_follows_a_new_name_a_judged_result_and_a_new_organiser(server, computer, pane):
    ada, bo, cy = (Bot(server, name) for name in ("Ada", "Bo", "Cy"))
    first = tournament_of(ada, ada, bo, stages=1)
    ada.expect("tournament", "tournament_start", tournament=first)
    bo.expect("state", "resign")
    cy.expect("not_allowed", "tournament_create", title="Mine", format="swiss", series=first)
    assert run_server("transfer", "--db", server.db, first.lower(), "cy").returncode == 0
    wait_until(lambda: cy.ask("tournament", tournament=first)["organiser"] == "Cy")
    false_start = tournament_of(cy, ada, bo, series=first)
    for kind in ("tournament_start", "tournament_stop"):
        cy.expect("tournament", kind, tournament=false_start)
    bo.expect("state", "resign")
    second = tournament_of(cy, bo, cy, stages=1, series=first)
    cy.expect("tournament", "tournament_start", tournament=second)
    cy.expect("state", "resign")
    cy.expect("tournament", "tournament_judge", tournament=first, pairing=1, points=[0.5, 0.5])
    assert run_server("rename", "--db", server.db, "Bo", "Bob").returncode == 0
    expected = [["1", "Bob", "1.5", "2", "0.5", "1"], ["2", "Ada", "0.5", "1", "0.5", ""], ["3", "Cy", "0", "1", "", "0"]]
    for code in (first, second):
        wait_until(lambda: [list(row.values()) for row in report(server, computer, code, "--series", "--csv")] == expected)
    pane.start("tournament", server.address, "--code", second, "--follow").see("wins!", r"Bob +1\.5 +2 +0\.5 +1")
    cy.expect("tournament", "tournament_judge", tournament=first, pairing=1, points=[0, 1])
    pane.see(r"Bob +2 +2 +1 +1")


def test_the_host_finds_and_ends_an_unlisted_tournament(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    code = tournament_of(ada, ada, bo)
    ada.expect("tournament", "tournament_start", tournament=code)
    assert re.search(rf"{code} +running .* 2 +no +Ada +Friday", run_server("tournaments", "--db", server.db).stdout)
    assert "no member named Zed" in run_server("transfer", "--db", server.db, code, "Zed").stderr
    assert "no tournament" in run_server("end-tournament", "--db", server.db, "NONONO").stderr
    assert run_server("end-tournament", "--db", server.db, code).returncode == 0
    wait_until(lambda: bo.ask("tournament", tournament=code)["status"] == "ended")
    assert run_server("check", "--db", server.db).returncode == 0


def test_a_rematch_leaves_out_an_opening_that_only_a_tournament_allows(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    opening = [[row, col] for row in (0, 2) for col in range(7)]
    code = tournament_of(ada, ada, bo, stages=1, size=15, win=5, openings=[opening])
    ada.expect("tournament", "tournament_start", tournament=code)
    bo.expect("state", "resign")
    ada.expect("waiting", "rematch")
    assert bo.expect("state", "rematch")["ply"] == 0
