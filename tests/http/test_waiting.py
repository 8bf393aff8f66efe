"""`changes?wait=`: a request that is answered when its map changes."""
import json
import resource
import socket
import time
from pathlib import Path

from harness import REQUESTS, OwnServerTest, eventually, request_bytes
from signing import KEY, claims, sign, signed
from test_replay import replay

CAVE = "/v1/maps/cave"
SMALL = {"width": 8, "height": 8}
WALL = {"tiles": [[1, 1]]}
WAITING = "tilepath_waiting_requests"


def waiting(since=1, seconds=60, url=CAVE, token=None):
    header = f"Authorization: Bearer {token}\r\n" if token else ""
    return request_bytes("GET", f"{url}/changes?since={since}&wait={seconds}", headers=header)


def versions(reply):
    return [change["version"] for change in reply.json["changes"]]


class Waiting(OwnServerTest):
    def begin(self, *flags):
        self.start("--threads", "2", *flags)
        self.client.ok("PUT", CAVE, SMALL)

    def until_waiting(self, count):
        eventually(lambda: self.client.metrics()[WAITING] == count)

    def waiter(self, request=None):
        """A connection whose request has begun to wait."""
        before = self.client.metrics()[WAITING]
        wire = self.wire().send(request or waiting())
        self.until_waiting(before + 1)
        return wire

    def assert_as_a_new_request(self, reply, status):
        fresh = self.client.call("GET", CAVE + "/changes?since=1")
        self.assertEqual((reply.status, reply.body), (status, fresh.body))

    def check_an_edit_wakes_each_waiter(self):
        self.client.ok("PUT", "/v1/maps/other", SMALL)
        self.waiter(waiting(url="/v1/maps/other"))
        wires = [self.waiter() for _ in range(5)]
        self.client.ok("POST", CAVE + "/fill", WALL)
        for wire in wires:
            reply = wire.reply()
            self.assertEqual(versions(reply), [2])
            self.assert_as_a_new_request(reply, 200)
        self.assertEqual(self.client.metrics()[WAITING], 1)

    def test_an_edit_wakes_each_waiter_of_its_map(self):
        self.begin()
        self.check_an_edit_wakes_each_waiter()

    def test_an_edit_on_disk_wakes_each_waiter_of_its_map(self):
        self.begin("--data", str(self.folder / "data"))
        self.check_an_edit_wakes_each_waiter()

    def test_a_follower_that_races_the_edits_misses_none(self):
        self.begin("--history", "1000")
        editor, follower, seen = self.wire(), self.wire(), [1]
        for turn in range(300):
            follower.send(waiting(seen[-1]))
            editor.send(request_bytes("POST", CAVE + ("/fill", "/carve")[turn % 2], WALL))
            seen += versions(follower.reply())
            self.assertEqual(editor.reply().status, 200)
        self.assertEqual(seen, list(range(1, 302)))

    def test_it_ends_empty_and_outlasts_the_connections_timeouts(self):
        self.begin("--request-timeout", "1", "--idle-timeout", "1")
        began = time.monotonic()
        reply = self.wire().send(waiting(seconds=2)).reply()
        self.assertGreaterEqual(time.monotonic() - began, 2)
        self.assertEqual(versions(reply), [])
        self.client = self.connect()
        self.assert_as_a_new_request(reply, 200)

    def test_what_can_be_answered_at_once_is(self):
        self.begin()
        self.client.ok("POST", CAVE + "/fill", WALL)
        self.assertEqual(versions(self.wire().send(waiting(1)).reply()), [2])
        self.assert_refused(self.wire().send(waiting(3)).reply(), 409, "version_ahead")
        self.assert_refused(self.wire().send(waiting(url="/v1/maps/x")).reply(), 404, "no_such_map")
        stale = self.client.call("GET", f"{CAVE}/changes?since=2&wait=60&if_hash={'0' * 16}")
        self.assertEqual(stale.status, 409)

    def test_a_refused_write_wakes_nobody(self):
        self.begin()
        wire = self.waiter()
        self.assertEqual(self.client.call("POST", CAVE + "/fill", {**WALL, "if_version": 7}).status,
                         409)
        self.client.ok("POST", CAVE + "/fill", WALL)
        self.assertEqual(versions(wire.reply()), [2])

    def test_a_deleted_or_replaced_map_answers_as_to_a_new_request(self):
        self.begin()
        for method, body, status in (("DELETE", None, 404), ("PUT", SMALL, 410),
                                     ("PUT", {"copy_of": "cave"}, 410)):
            with self.subTest(method=method, body=body):
                self.client.call("DELETE", CAVE)
                self.client.ok("PUT", CAVE, SMALL)
                wire = self.waiter()
                self.client.ok(method, CAVE, body)
                self.assert_as_a_new_request(wire.reply(), status)

    def test_bad_values(self):
        self.begin()
        for value in ("0", "61", "-1", "1.5", "", "soon", "true", "9" * 30, "1&wait=1"):
            with self.subTest(value):
                error = self.assert_refused(self.wire().send(waiting(seconds=value)).reply(), 422,
                                            "invalid_field")
                self.assertIn("wait", error["message"])

    def test_requests_behind_a_wait_keep_their_order(self):
        self.begin()
        wire = self.waiter(waiting(1) + request_bytes("POST", CAVE + "/carve", WALL))
        wire.send(waiting(3) + request_bytes("GET", CAVE))
        self.assertEqual(self.client.ok("POST", CAVE + "/fill", WALL)["version"], 2)
        self.assertEqual(versions(wire.reply()), [2])
        self.assertEqual(wire.reply().json["version"], 3)
        self.until_waiting(1)
        self.client.ok("POST", CAVE + "/fill", WALL)
        self.assertEqual(versions(wire.reply()), [4])
        self.assertEqual(wire.reply().json["version"], 4)

    def test_a_client_that_closes_is_forgotten(self):
        self.begin()
        for behind in (b"", request_bytes("GET", CAVE)):
            self.waiter().send(behind).close()
            eventually(lambda: self.client.metrics()["tilepath_connections"] == 1)
        metrics = self.client.metrics()
        self.assertEqual(metrics[WAITING], 0)
        self.assertEqual([count for name, count in metrics.items()
                          if "/changes" in name and name.startswith("tilepath_requests_total")
                          and '"499"' in name], [2])

    def test_a_client_that_half_closes_gets_its_replies(self):
        self.begin()
        wire = self.waiter(waiting(1) + waiting(2, seconds=1))
        wire.socket.shutdown(socket.SHUT_WR)
        wire.socket.recv(1, socket.MSG_PEEK)  # the server has noticed
        self.client.ok("POST", CAVE + "/fill", WALL)
        self.assertEqual((versions(wire.reply()), versions(wire.reply()), wire.rest()),
                         ([2], [], b""))

    def test_stopping_answers_the_waiters_at_once(self):
        self.begin()
        wires = [self.waiter(waiting() * 2) for _ in range(4)]
        self.server.process.terminate()
        for wire in wires:
            wire.socket.settimeout(30)  # half of the wait
            self.assertEqual((versions(wire.reply()), versions(wire.reply()), wire.rest()),
                             ([], [], b""))
            wire.close()
        self.server.wait()

    def test_the_wait_is_no_part_of_the_measured_duration(self):
        self.begin()
        began = time.monotonic()
        self.wire().send(waiting(seconds=1)).reply()
        unwaited = time.monotonic() - began - 1
        taken = 'tilepath_request_duration_seconds_sum{route="/v1/maps/{name}/changes"}'
        self.assertLessEqual(self.client.metrics()[taken], unwaited)

    def test_the_recording_goes_on_meanwhile_and_replays(self):
        file = self.folder / "served.jsonl"
        self.begin("--record", str(file))
        wire = self.waiter()
        self.waiter().close()
        self.until_waiting(1)
        self.client.ok("GET", CAVE)
        self.assertEqual(len(file.read_bytes().splitlines()), 3)
        self.client.ok("POST", CAVE + "/fill", WALL)
        wire.reply()
        wire.send(waiting(2, seconds=1)).reply()
        wire = self.waiter(waiting(2))
        self.client.ok("DELETE", CAVE)
        wire.reply()
        self.server.stop()
        calls = [json.loads(line) for line in file.read_bytes().splitlines()[1:]]
        self.assertEqual([call["status"] for call in calls], [201, 200, 200, 200, 200, 204, 404])
        self.assertEqual(replay(file).stdout, "7 passed, 0 failed\n")

    def test_thousands_hold_no_thread_and_little_memory(self):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        count = min(2000, most - 200)
        self.begin()
        threads = Path(f"/proc/{self.server.process.pid}/task")
        before = len(list(threads.glob("*")))
        wires = [self.wire().send(waiting()) for _ in range(count)]
        self.until_waiting(count)
        self.assertEqual(len(list(threads.glob("*"))), before)
        self.assertLess(self.client.metrics()[REQUESTS], count * 8192)
        self.assertEqual(self.client.ok("GET", CAVE + "/path?from=0,0&to=7,7")["status"], "found")
        self.client.ok("POST", CAVE + "/fill", WALL)
        self.assertEqual([versions(wire.reply()) for wire in wires], [[2]] * count)

    def test_a_waiter_does_not_keep_the_buffers_of_an_earlier_request(self):
        self.begin()
        padded = request_bytes("PUT", "/v1/maps/big", json.dumps(SMALL) + " " * 400_000)
        for _ in range(20):
            self.assertLess(self.waiter(padded + waiting()).reply().status, 300)
        self.assertLess(self.client.metrics()[REQUESTS], 1_000_000)


class SignedWaiting(OwnServerTest):
    def setUp(self):
        super().setUp()
        self.start("--threads", "2", "--signing-key-file", self.file("key", KEY))
        self.assertEqual(self.client.call("PUT", CAVE, SMALL, signed()).status, 201)

    def test_a_wait_ends_when_its_token_expires(self):
        ends = int(time.time()) + 2
        wire = self.wire().send(waiting(token=sign(claims(exp=ends))))
        wire.socket.settimeout(30)  # half of the wait
        reply = wire.reply()
        self.assertGreaterEqual(time.time(), ends)
        self.assertIn("expired", self.assert_refused(reply, 401, "unauthorized")["message"])
        self.assertIn("www-authenticate", reply.headers)
        renewed = wire.send(waiting(seconds=1, token=sign(claims(exp=1e300)))).reply()
        self.assertEqual(versions(renewed), [])

    def test_nothing_is_delivered_in_the_rest_of_a_tokens_last_second(self):
        ends = int(time.time()) + 1.1
        expiring = self.wire().send(waiting(token=sign(claims(exp=ends))))
        lasting = self.wire().send(waiting(token=sign(claims(maps=["cave"], may=["read"]))))
        eventually(lambda: time.time() > ends)
        self.assertEqual(self.client.call("POST", CAVE + "/fill", WALL, signed()).status, 200)
        self.assert_refused(expiring.reply(), 401, "unauthorized")
        self.assertEqual(versions(lasting.reply()), [2])
