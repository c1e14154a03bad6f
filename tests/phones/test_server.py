import json
import re
import socket
from urllib.parse import urlsplit

import ifaddr
import pytest

from cheat_ref.phones import server
from cheat_ref.phones.sealing import as_text, sealed
from tests.phones.client import Phone, request

DEAL = ("Ann", "Bo", "Cy", "--virtual", "--hand=Ann=7h 7s Kd", "--hand=Bo=8h 9c", "--hand=Cy=2c 3c")
SEVEN = {"count": 1, "rank": "7", "cards": ["7H"]}


def phone(table, name):
    return Phone(table.links[name]).join()


def seated(table):
    return [phone(table, name) for name in ("Ann", "Bo", "Cy")]


def test_a_link_works_for_one_phone_and_a_preview_does_not_use_it(host):
    table = host(*DEAL)
    stranger = Phone(table.links["Ann"])
    assert request(table.port, "GET", f"/s/{stranger.id}").status == 200
    assert stranger.ask_to_join().status == 200
    ann = phone(table, "Ann")
    assert ann.join().look()["cards"] == ["7H", "7S", "KD"]
    assert stranger.ask_to_join(public=as_text(bytes(range(32)))).status == 410
    stranger.key = stranger.link_key
    assert stranger.post("play", stranger.sealed("tap", kind="pass")).status == 403
    assert list(stranger.updates()) == []
    assert "Ann joined" in table.type("")

    table.type("phone Ann")
    assert ann.look() is None
    assert phone(table, "Ann").look()["you"] == "Ann"


def test_a_tap_is_taken_once_even_after_a_restart(host, run):
    table = host("Ann", "Bo", "--pad")
    pad = phone(table, "Pad")
    old, fine = (pad.sealed("tap", kind="typed_line", line=f"Bo owes {n}p") for n in (10, 20))
    assert [pad.post("play", each).status for each in (fine, fine, old)] == [200, 200, 409]
    table.stop()
    host("--game", "1", "--pad", port=table.port)
    assert [pad.post("play", each).status for each in (fine, old)] == [200, 409]
    assert [each["forfeit"] for each in run.json("forfeits")["owed"]] == ["20p"]


def test_a_views_length_tells_nothing_of_the_hand(host):
    phones = seated(host(*DEAL[:4], "--hand=Ann=10h 10s 10d 10c", *DEAL[5:]))
    views = (each.post("play", each.sealed("tap", kind="pass")).read() for each in phones)
    assert len(set(map(len, views))) == 1


def test_no_seat_can_see_or_act_for_another(host):
    ann, bo, _ = seated(host(*DEAL, "--set=reveal=one-chosen"))
    assert "7H" not in json.dumps(bo.look())
    assert bo.tap("claim", seat=0, allow=True, **SEVEN)["rule"] == "turn"
    for kind in ("undo", "end", "rule", "leave"):
        assert not bo.tap(kind)["ok"]
    assert ann.tap("claim", **SEVEN)["ok"] and bo.tap("call")["ok"]
    assert not ann.tap("flips", position=1)["ok"]
    assert bo.tap("flips", position=1)["ok"]


def test_a_double_tap_or_a_stale_one_never_plays(host):
    table = host("Ann", "Bo", "Cy")
    ann, bo, cy = seated(table)
    start = ann.look()["moment"]
    assert [ann.tap("claim", start, count=1, rank="7")["ok"] for _ in range(2)] == [True, False]

    first_claim = cy.look()["moment"]
    assert "Ann claims one 7" in table.type("1 8")
    assert "Too late" in cy.tap("call", first_claim)["message"]
    second_claim = cy.look()["moment"]
    assert cy.tap("call", second_claim)["ok"]
    assert "Cy calls" in ann.tap("call", second_claim)["message"]
    assert not ann.tap("says", word="lie")["ok"]
    assert bo.tap("says", word="lie")["ok"]


def test_the_pause_holds_the_next_claim_but_not_a_call(host):
    table = host(*DEAL, "--pause", "60")
    ann, bo, cy = seated(table)
    ann.tap("claim", **SEVEN)
    eight = {"count": 1, "rank": "8", "cards": ["8H"]}
    assert bo.look()["wait"] > 0 and bo.tap("claim", **eight)["rule"] == "call_window"
    table.type("pause 0")
    assert bo.tap("claim", **eight)["ok"]
    table.type("pause 60")
    assert cy.tap("call")["ok"]


def test_updates_are_pushed_and_a_seat_outlives_a_rematch_and_a_restart(host):
    table = host("Ann", "Bo", "Cy")
    bo = phone(table, "Bo")
    updates = bo.updates()
    next(updates)
    table.type("2 7")
    assert next(updates)["recent"][0]["text"] == "Ann claims two 7s."
    table.type("again -Ann")
    assert (next(updates)["game"], bo.look()["you"]) == (2, "Bo")
    table.stop()  # with a stream still open
    again = host("--game", "2", port=table.port)
    assert bo.look()["you"] == "Bo" and list(again.links) == ["Cy"]


def test_host_origin_bodies_and_connections_are_checked(host):
    table = host(*DEAL)
    ann = phone(table, "Ann")
    assert request(table.port, "GET", "/", Host="rebound.invalid").status == 400
    assert (
        request(table.port, "POST", "/play", "{}", Origin="http://elsewhere.invalid").status == 403
    )
    assert ann.post("play", "x" * 16385).status == 413
    assert ann.post("play", iter([b"x" * 16385])).status == 413
    for junk in (
        "[" * 9000,
        "\xff",
        "[]",
        '{"kind": []}',
        '{"kind": "claim", "moment": 1, "count": "x"}',
    ):
        assert ann.post("play", junk).status == 403
        assert ann.post("play", sealed(ann.key, "tap", junk)).status in (403, 409)
    assert not ann.tap([])["ok"] and not ann.tap("claim", 1, count="x")["ok"]
    idle = [
        socket.create_connection(("127.0.0.1", table.port), 20)
        for _ in range(server.MOST_CONNECTIONS + 5)
    ]
    assert ann.look()["you"] == "Ann"
    assert idle[0].recv(1) == b""
    for each in idle:
        each.close()


def test_a_busy_port_gets_advice_before_any_game_is_dealt(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "--port" in run.text(f"play Ann Bo --phones --host 127.0.0.1 --port {port}", 1)
    assert run.json("games")["games"] == []


def test_the_address_comes_from_the_interfaces(run, monkeypatch):
    def interfaces(**named):
        adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in named.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    monkeypatch.setattr(server, "_is_connected", lambda _: True)  # which would bind to them
    interfaces(lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.9")
    assert server.likeliest_address() == "192.168.1.9"
    interfaces(lo="10.255.255.254", en0="192.0.0.2", eth0="10.0.0.5", wlan0="192.168.1.9")
    assert server.own_addresses() == ["192.168.1.9", "10.0.0.5"]
    external = {"Hyper-V Virtual Ethernet Adapter": "192.168.1.9"}
    interfaces(bridge100="192.168.64.1", en0="172.20.10.2", **external)
    assert server.own_addresses() == ["172.20.10.2", "192.168.1.9"]
    interfaces(lo="127.0.0.1", docker0="172.17.0.1")
    assert "hotspot" in run.text("play Ann Bo --phones", 1)


def test_nothing_listens_without_phones(run, monkeypatch):
    monkeypatch.setattr(socket.socket, "bind", lambda *_: pytest.fail("it listened"))
    assert "Phones are off" in run("play Ann Bo --virtual", input="phone Ann\n").stderr


def test_a_call_is_still_in_time_after_a_pass_or_a_discard(host):
    table = host("Ann", "Bo", "Cy", "--rules=hawaiian", "--first=Ann", "--set=discards=any-time")
    _, _, cy = seated(table)
    table.type("2 7")
    aimed_at = cy.look()["moment"]
    table.type("pass")
    table.type("Bo discards 5s")
    assert cy.tap("call", aimed_at)["ok"]


def test_a_discard_keeps_the_pause_and_the_taker_has_time_for_one(host):
    hands = ("--hand=Ann=7h Kh Ks Kc Kd 2d", "--hand=Bo=8h 9c", "--hand=Cy=2c 3c 3d 3h 3s")
    table = host(*DEAL[:4], *hands, "--pause=60", "--set=discards=any-time")
    ann, bo, cy = seated(table)
    ann.tap("claim", count=1, rank="7", cards=["2D"])
    assert cy.tap("discard", rank="3")["ok"] and bo.look()["wait"] > 0
    table.type("rule discards=after-pickup")
    cy.tap("call")
    assert bo.tap("claim", count=1, rank="8", cards=["8H"])["rule"] == "call_window"
    assert ann.tap("discard", rank="K")["ok"]


def test_a_seat_takes_back_its_own_moves_even_after_a_restart(host):
    table = host("Ann", "Bo", "Cy", "--set=discards=any-time")
    ann, bo, _ = seated(table)
    assert ann.tap("discard", rank="5")["ok"] and ann.tap("claim", count=1, rank="7")["ok"]
    table.stop()
    host("--game", "1", port=table.port)
    assert "the pad or the laptop" in bo.tap("undo")["message"]
    assert [ann.tap("undo")["ok"] for _ in range(3)] == [True, True, False]


def test_someone_who_sits_out_is_offered_no_claim(host):
    table = host("Ann", "Bo", "Cy")
    cy = phone(table, "Cy")
    table.type("Cy sits out")
    assert not cy.look()["can"]["claim"] and not cy.tap("claim", count=1, rank="7")["ok"]


def test_phones_follow_their_players_to_another_sitting_but_not_to_another_address(host):
    table = host("Ann", "Bo", "Cy")
    bo = phone(table, "Bo")
    table.type("1 7")
    assert re.findall(r"^(\w+): http", table.type("again +Di"), re.MULTILINE) == ["Di"]
    assert f"play --phones --host 127.0.0.1 --port {table.port}`" in table.stop()
    again = host("Bo", "Ann", port=table.port)
    assert bo.look()["you"] == "Bo" and list(again.links) == ["Ann"]
    again.stop()
    elsewhere = host("--game", "3")
    assert list(elsewhere.links) == ["Bo", "Ann"]
    elsewhere.stop()
    host("--game", "3", port=table.port).type("again -Bo +Cy")
    assert "you" not in bo.look()


def test_new_codes_are_offered_when_the_laptop_changes_network(run, monkeypatch):
    addresses = iter([["127.0.0.1"]] * 2)
    monkeypatch.setattr(server, "own_addresses", lambda: next(addresses, ["127.0.0.2"]))
    monkeypatch.setattr(server, "_ADDRESS_SECONDS", -1)
    printed = run("play Ann Bo --phones --port 0", input="1 7\n").stdout
    assert "address has changed" in printed
    assert re.findall(r"Ann: http://([\d.]+)", printed) == ["127.0.0.1", "127.0.0.2"]


def test_one_address_can_be_advertised_while_another_is_bound(host):
    table = host("Ann", "Bo", "--advertise", "laptop.invalid")
    link = urlsplit(table.links["Ann"])
    assert link.hostname == "laptop.invalid"
    assert request(table.port, "GET", link.path, Host=link.netloc).status == 200


def test_connections_that_never_read_keep_no_seated_phone_out(host):
    table = host("Ann", "Bo")
    ann, stalled = phone(table, "Ann"), []
    updates = ann.updates()
    next(updates)
    for _ in range(server.MOST_CONNECTIONS + 10):
        stalled.append(each := socket.socket())
        each.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        each.connect(("127.0.0.1", table.port))
        each.sendall(f"GET /pad.js HTTP/1.1\r\nHost: 127.0.0.1:{table.port}\r\n\r\n".encode() * 20)
    assert ann.tap("claim", count=1, rank="7")["ok"]
    assert (
        next(view for view in updates if view["recent"])["recent"][0]["text"] == "Ann claims one 7."
    )
    for each in stalled:
        each.close()
