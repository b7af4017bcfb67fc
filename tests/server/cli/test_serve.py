import json
import re
import signal
import socket
import ssl
import sys

import pytest
import trustme
from websockets.sync.client import connect

from hardfall_server import __version__
from tests.server.support import KEY, assert_refused, fetch, hardfall, play, running


def test_the_first_start_makes_a_key_that_lasts_and_says_how_to_connect(tmp_path):
    with running("--data", tmp_path) as server:
        assert f"http://127.0.0.1:{server.port}/module.json" in server.greeting
        key = re.search(rf"ws://127.0.0.1:{server.port}/#key=(\w+)", server.greeting)[1]
        update = play(server.port, key)
        server.process.kill()
    with running(HARDFALL_DATA=str(tmp_path)) as server:
        assert play(server.port, key) == update


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to one process")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_closes_the_connections_and_the_journal(tmp_path, number):
    with (
        running("--data", tmp_path, HARDFALL_KEY=KEY) as server,
        connect(f"ws://127.0.0.1:{server.port}/tables/t", proxy=None) as client,
    ):
        client.send(json.dumps({"type": "hello", "protocol": 1, "key": KEY}))
        client.send(json.dumps({"type": "odds", "id": "q", "sheet": {}, "text": "rescued"}))
        assert [json.loads(client.recv())["type"] for _ in range(2)] == ["welcome", "odds"]
        server.process.send_signal(number)
        assert list(client) == []
        assert (client.close_code, server.process.wait(30)) == (1001, 0)
    assert "Traceback" not in server.log
    assert not list(tmp_path.glob("*-wal"))


def test_json_logs_bind_the_table_and_report_and_never_hold_the_key(tmp_path):
    key = hardfall("key", "--data", tmp_path).stdout.strip()
    with running("--data", tmp_path, "--log-json", "--log-level", "debug") as server:
        play(server.port, key)
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert any((line.get("table"), line.get("report")) == ("t", "r1") for line in lines)
    assert key not in server.log + server.greeting


def test_a_name_cannot_drive_the_terminal(tmp_path):
    with running("--data", tmp_path, HARDFALL_KEY=KEY) as server:
        play(server.port, KEY, name="\x1b[2JAda")
    assert "Ada" in server.log
    assert "\x1b" not in server.log


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(hardfall("serve", "--port", port, "--data", tmp_path), f"{port} is already")


def test_a_data_folder_in_use_is_named(tmp_path):
    with running("--data", tmp_path):
        assert_refused(hardfall("serve", "--port", 0, "--data", tmp_path), "in use", str(tmp_path))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--host", "0.0.0.0"], "--allow-plaintext"),
        (["--host", ""], "--allow-plaintext"),
        (["--port", "http"], "--port"),
        (["--max-rate", "-1"], "--max-rate"),
        (["--public-url", "example.com"], "https://"),
        (["--tls-key", "key.pem"], "--tls-cert"),
        (["--tls-cert", "missing.pem"], "missing.pem"),
        (["--colour"], "--colour"),
    ],
)
def test_bad_flags_get_one_line(tmp_path, flags, words):
    assert_refused(hardfall("serve", "--data", tmp_path, *flags), words)


def test_a_data_folder_that_is_a_file_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert_refused(hardfall("serve", "--data", tmp_path / "file"), "not a folder")


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [
        ("HOST", "0.0.0.0", "0.0.0.0"),
        ("MAX_RATE", "-1", "-1"),
        ("TLS_CERT", "my cert.pem", "my cert.pem"),
    ],
)
def test_a_flag_can_come_from_the_environment(tmp_path, variable, value, words):
    assert_refused(hardfall("serve", "--data", tmp_path, **{f"HARDFALL_{variable}": value}), words)


def test_a_log_that_cannot_be_written_stops_no_game(tmp_path):
    with running("--data", tmp_path, HARDFALL_KEY=KEY) as server:
        # Nobody reads the log here, and this is more than its pipe holds.
        for _ in range(300):
            assert play(server.port, KEY, name="x" * 200)["id"] == "r1"


def test_key_does_not_pretend_to_know_a_key_from_the_servers_environment(tmp_path):
    with running("--data", tmp_path, HARDFALL_KEY=KEY) as server:
        assert_refused(hardfall("key", "--data", tmp_path), "HARDFALL_KEY")
        assert_refused(hardfall("key", "--revoke", "--data", tmp_path), "HARDFALL_KEY")
        assert f":{server.port}/#demo=" in hardfall("key", "--demo", "--data", tmp_path).stdout


def test_the_version_is_the_packages():
    assert hardfall("--version").stdout == f"hardfall {__version__}\n"


def test_with_a_certificate_everything_is_served_over_tls(tmp_path):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    tls = ("--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem")
    with running("--data", tmp_path, *tls) as server:
        address = f"127.0.0.1:{server.port}"
        key = re.search(rf"wss://{address}/#key=(\w+)", server.greeting)[1]
        manifest = json.loads(fetch(f"https://{address}/module.json", context=trust)[2])
        assert manifest["download"] == f"https://{address}/hardfall.zip"
        assert play(server.port, key, tls=trust)["type"] == "update"
