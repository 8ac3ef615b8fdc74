"""One seeded schedule: deliver an export amid faults, recover, and check the outcome."""

import gzip
import hashlib
import json
from collections import Counter
from itertools import pairwise
from random import Random

from tests.aws.cloud import running, standard
from tests.aws.history import history
from tests.aws.invocation import at, interleave, outage
from tests.aws.sandbox import Reply
from tests.support import deletion, delta, item, product, whole

LOADER_FAULTS = ("kill mid-load", "restart mid-load", "broken read", "two loaders")
GENERATOR_FAULTS = ("kill mid-write", "kill mid-publish", "restart mid-run", "two generators")
OTHER_FAULTS = ("repeated event", "reordered event", "lost event", "poison file", "late redrive")
APPROVAL_FAULTS = ("kill mid-approval", "restart mid-approval", "approval meets a run")
FAULTS = (
    *OTHER_FAULTS,
    "odd key",
    *LOADER_FAULTS,
    *GENERATOR_FAULTS,
    "bad delta in review",
    *APPROVAL_FAULTS,
)
HISTORIES = 25  # shared among the seeds, since each needs a fault-free run to compare with
POISON = f"{delta(1)}.gz"

_expected = {}


def run(rds, warm, seed):
    """How often each fault was injected. Raises AssertionError for a wrong outcome."""
    if (number := seed % HISTORIES) not in _expected:
        _expected[number] = _fault_free(rds, warm, number)
    with running(standard(), rds, warm) as cloud:
        schedule = Schedule(cloud, seed)
        schedule.deliver()
        schedule.recover()
        assert _outcome(cloud) == _expected[number], "the outcome is not the fault-free one"
        schedule.check_ledger()
        schedule.review_and_approve()
        schedule.check_triggers()
        return +schedule.injected


def _fault_free(rds, warm, number):
    with running(standard(), rds, warm) as cloud:
        _go_live(cloud)
        for file in history(number):
            cloud.route(cloud.put(file.key, file.content))
            assert cloud.poll().error is None
        assert cloud.nightly().result["status"] == "published"
        return _outcome(cloud)


def _go_live(cloud):
    cloud.sql(
        "UPDATE unit_state SET is_live = true;"
        # A random history may well shrink the feed.
        "UPDATE settings SET value = '1000' WHERE name = 'hold_above_rows'"
    )


def _outcome(cloud):
    tables = ("products", "channel_nodes", "attribute_file")
    selects = (f"SELECT '{t}', id, data::text, deleted, source_file FROM {t}" for t in tables)
    return cloud.feed(), sorted(cloud.sql(" UNION ALL ".join(selects)))


def _version(event):
    return event["Records"][0]["s3"]["object"]["versionId"]


class Schedule:
    def __init__(self, cloud, seed):
        self.cloud, self.random, self.files = cloud, Random(seed), history(seed % HISTORIES)
        self.wanted = [fault for fault in FAULTS if self.random.random() < 0.3]
        self.injected = Counter()
        self.versions, self.pending = {}, []  # the files by version id; events on their way
        self.victim = None  # the version that cannot be loaded until it is redriven
        self.is_victim_stuck = False
        _go_live(cloud)

    def _is_due(self, fault, chance):
        return fault in self.wanted and self.random.random() < chance

    def _next_of(self, faults):
        """A wanted fault that has not happened yet."""
        left = [fault for fault in faults if fault in self.wanted and not self.injected[fault]]
        return self.random.choice(left) if left else None

    def deliver(self):
        files, random = list(self.files), self.random
        if "reordered event" in self.wanted:  # a key's versions keep their order, as in S3
            keys = random.sample([file.key for file in files], len(files))
            files = [files.pop([file.key for file in files].index(key)) for key in keys]
        poison_at = random.randrange(len(files)) if "poison file" in self.wanted else None
        victim = random.choice(files[:6]) if "late redrive" in self.wanted else None
        has_early_night = self._next_of(GENERATOR_FAULTS) and random.random() < 0.5
        for place, file in enumerate(files):
            if place == poison_at:
                self.cloud.route(self.cloud.put(POISON, gzip.compress(file.content)[:-20]))
                self.injected["poison file"] += 1
            event = self.cloud.put(file.key, file.content)
            self.versions[_version(event)] = file
            if file is victim:
                self.victim = _version(event)
            elif self._is_due("lost event", 0.3):
                self.injected["lost event"] += 1
                continue
            self.pending.append(event)
            if random.random() < 0.5:
                self._route(random.randint(1, len(self.pending)))
                for _ in range(random.randint(0, 3)):
                    self._poll()
            if has_early_night and place == len(files) - 2:
                self._catch_up()
                self._night(1, is_retried=random.random() < 0.5)
        self._catch_up()

    def _catch_up(self):
        while self.pending:
            self._route(len(self.pending))
        while self._poll():
            pass

    def _route(self, most):
        for _ in range(most):
            is_shuffled = "reordered event" in self.wanted
            place = self.random.randrange(len(self.pending)) if is_shuffled else 0
            event = self.pending.pop(place)
            self.cloud.route(event)
            key = self.versions[_version(event)].key
            self.injected["reordered event"] += place > 0
            self.injected["odd key"] += " " in key

    def _poll(self):
        cloud = self.cloud
        if not (event := cloud.receive("gm")):
            return False
        delivery = json.loads(event["Records"][0]["body"])
        fault = self._next_of(LOADER_FAULTS) if self.random.random() < 0.6 else None
        if delivery["version"] == self.victim:
            broken = self.random.choice(["GetSecretValue", "GetSecretValue", "GetObject"])
            invocation = cloud.invoke("loader", event, outage(broken))
            self.is_victim_stuck = bool(invocation.error)  # unless a sweep got there first
        elif fault == "two loaders":
            other = self.random.choice([("loader", event), cloud.scheduled("gm-sweep")])
            invocation, _ = self._together(fault, ("loader", event), other)
        else:
            invocation = cloud.invoke("loader", event, self._fault(fault))
            is_expected = fault or delivery["key"] == POISON
            assert is_expected or invocation.error is None, invocation.end.payload
        cloud.settle("gm", event, invocation)
        # After the first is deleted, or SQS itself would drop the second.
        if not invocation.error and self._is_due("repeated event", 0.2):
            cloud.route(cloud.event(delivery["key"], delivery["version"]))
            self.injected["repeated event"] += 1
        return True

    def _together(self, fault, *calls):
        invocations = [self.cloud.start(*call) for call in calls]
        interleave(invocations, self.random)
        # It counts only if they met: one had to wait for the other.
        self.injected[fault] += any(invocation.was_blocked for invocation in invocations)
        return invocations

    def _fault(self, fault):
        """It is counted when it strikes, which it may not: an invocation can end before then."""

        def strike(invocation):
            self.injected[fault] += 1
            invocation.kill() if fault.startswith("kill") else self.cloud.rds.restart()

        if fault == "broken read":
            return self._break_reads(self.random.choice([1, 2, 99]))
        step, spread = {
            None: ("", 0),
            "kill mid-load": ("start_attempt", 26),
            "restart mid-load": ("start_attempt", 26),
            "kill mid-write": ("start_run", 60),
            "kill mid-publish": ("finish_run", 48),
            "kill mid-approval": (self.random.choice(["get_run", "approve_run"]), 48),
            "restart mid-approval": (self.random.choice(["get_run", "approve_run"]), 48),
            "restart mid-run": (self.random.choice(["start_run", "finish_run"]), 48),
        }[fault]
        # One in three is at the end of a publication, around the trigger.
        if step in ("finish_run", "approve_run") and self.random.random() < 1 / 3:
            step, spread = "get_just_triggered_run", 3
        return at(step, strike, self.random.randint(0, spread))

    def _break_reads(self, times):
        """The reader resumes after a few breaks. It gives up if it gets nowhere."""

        def fault(invocation, step):
            if step.name != "GetObject" or (count := len(invocation.calls(step.name))) > times:
                return None
            self.injected["broken read"] += count == 1
            return Reply(breaks_after=self.random.randint(1, 40) if count == 1 else 0)

        return fault

    def _night(self, day, *, is_retried):
        """Lambda retries with the same payload. Without that, the next run must clear up."""
        cloud, night = self.cloud, self.cloud.night(day)
        while True:
            fault = self._next_of(GENERATOR_FAULTS)
            if fault == "two generators":
                other = self.random.choice([night, ("generator", {"business_unit": "gm"})])
                return [each.result for each in self._together(fault, night, other)]
            invocation = cloud.invoke(*night, self._fault(fault))
            assert fault or invocation.error is None, invocation.end.payload
            if not invocation.error or not is_retried:
                return None

    def recover(self):
        """What the schedules do by themselves, and the operator's redrive, in either order."""
        self.victim = None
        self.wanted = [f for f in self.wanted if f not in (*OTHER_FAULTS, *LOADER_FAULTS)]
        if is_sweep_first := self.random.random() < 0.3:
            assert self.cloud.sweep().error is None
        if self.is_victim_stuck:
            assert self.cloud.depth("gm-dlq")
            assert self.cloud.cli("redrive", "--bu", "gm").code == 0
            self.injected["late redrive"] += 1
            self._catch_up()
        if not is_sweep_first:
            assert self.cloud.sweep().error is None
        self._night(2, is_retried=True)

    def review_and_approve(self):
        """Blower must get exactly the run that was reviewed, once, and nothing that came later."""
        cloud, before = self.cloud, self.cloud.feed()
        cloud.sql(
            "UPDATE settings SET value = '0' "
            "WHERE name IN ('hold_above_rows', 'hold_items_grown_percent')"
        )
        cloud.arrive(delta(20), whole(product(9, item(91))))
        held = cloud.nightly(3).result
        assert (held["status"], cloud.feed()) == ("held", before)
        reviewed = {name: cloud.files(held["run_folder"])[name] for name in before}
        if is_damaged := "bad delta in review" in self.wanted:
            cloud.arrive(delta(21), deletion(1))
            self.injected["bad delta in review"] += 1
        self._approve(held["run_id"])
        assert cloud.feed() == reviewed, "Blower's files are not the ones that were reviewed"
        events = cloud.sql("SELECT 1 FROM file_processing_events WHERE event_type = 'approve'")
        assert len(events) == 1, "the approval is not logged once"
        after = cloud.nightly(30).result
        blamed = {cause["file"] for hold in after["hold_details"] for cause in hold["causes"]}
        assert (after["status"] == "held", blamed) == (
            is_damaged,
            {delta(21)} if is_damaged else set(),
        )
        assert cloud.feed() == reviewed

    def _approve(self, run_id):
        """After a crash, either the operator tries again or the night's run comes first."""
        cloud, arguments = self.cloud, {"run_id": run_id, "reason": "A new product"}
        call = ("admin", {"command": "approve", "business_unit": "gm", "arguments": arguments})
        for day in range(4, 30):
            ((status,),) = cloud.sql(f"SELECT status FROM runs WHERE id = '{run_id}'")
            if status == "published":
                return
            fault = self._next_of(APPROVAL_FAULTS)
            if fault == "approval meets a run":
                approval, night = self._together(fault, call, cloud.night(day))
                assert night.error is None, night.end.payload
                # The night may finish an interrupted approval, and publish a newer run over it.
                is_overtaken = status == "publishing" and "is published" in str(
                    approval.end.payload
                )
                assert approval.error is None or is_overtaken, approval.end.payload
                continue
            invocation = cloud.invoke(*call, self._fault(fault))
            assert fault or invocation.error is None, invocation.end.payload
            if invocation.error and self.random.random() < 0.5:
                assert cloud.nightly(day).error is None

    def check_ledger(self):
        """Each version has one file_complete, which the ledger names and whose count is right."""
        found = self.cloud.sql(
            "SELECT version, key, sha256, records_processed, events.id = event_id FROM files "
            "JOIN file_processing_events AS events ON file_id = files.id "
            "WHERE event_type = 'file_complete'"
        )
        assert sorted(row[0] for row in found) == sorted(self.versions), "not one each"
        for version, key, digest, records, is_named in found:
            file = self.versions[version]
            assert (key, digest) == (file.key, hashlib.sha256(file.content).hexdigest())
            assert is_named and records == (file.records or records)
        unloaded = self.cloud.sql("SELECT key, status FROM files WHERE status <> 'loaded'")
        assert unloaded == [(POISON, "failed")] * self.injected["poison file"], unloaded

    def check_triggers(self):
        """Each was checked for a mixed set as it came. Only a crash may repeat one."""
        cloud, told = self.cloud, []
        for trigger in cloud.triggers:
            files = cloud.files(f"s3://{trigger['bucket']}/{trigger['prefix'][:-1]}")
            told.append({name: files[name] for name in cloud.feed()})
        assert told[-1:] == [cloud.feed()], "Blower was not told of the final set"
        kinds = ("kill mid-publish", "restart mid-run", "kill mid-approval", "restart mid-approval")
        crashes = sum(self.injected[kind] for kind in kinds)
        assert sum(a == b for a, b in pairwise(told)) <= crashes, "Blower was told twice"
