"""The same work through the command and through the handlers."""

import shutil

from tests.benchmarks.bench import Cost


class ThroughCommand:
    name = "command"

    def __init__(self, bench):
        self.bench = bench

    def load(self, source, *keys):
        for key in keys:
            (self.bench.export / key).parent.mkdir(parents=True, exist_ok=True)
            (self.bench.export / key).symlink_to(source / key)
        return self.bench.command("load", self.bench.export)

    def catch_up(self, source, *keys):
        """Load a backlog of files, and replay those that are marked."""
        return self.load(source, *keys)

    def generate(self):
        return self.bench.command("generate", "--out", self.bench.out)

    def explain(self, item, is_known):
        return self.bench.command("explain", item, codes=(0,) if is_known else (0, 1))

    def published(self, names):
        """A local folder that holds these published files."""
        return self.bench.out / "gm"


class ThroughHandlers:
    """S3 is moto, on the same cores. The loader is warm, and no import is counted."""

    name = "handlers"

    def __init__(self, bench):
        self.bench = bench

    def load(self, source, *keys):
        loader = self.bench.warm_loader()
        seconds = 0
        for key in keys:
            event = self.bench.upload(source / key, key)
            seconds += loader(event)
            self.bench.delete_upload(event)
        return Cost(seconds, loader.close())

    def catch_up(self, source, *keys):
        loader = self.bench.function("loader")
        for key in keys:
            self.bench.upload(source / key, key)
        return Cost(loader({"sweep": "gm"}), loader.close())

    def generate(self):
        generator, before = self.bench.function("generator"), self.bench.moto_seconds()
        seconds = generator({"business_unit": "gm"})
        return Cost(seconds, generator.close(), self.bench.moto_seconds() - before)

    def explain(self, item, is_known):
        admin = self.bench.function("admin")
        admin({"command": "runs", "business_unit": "gm"})
        event = {"command": "explain", "business_unit": "gm", "arguments": {"item": str(item)}}
        return Cost(admin(event, may_refuse=not is_known), admin.close())

    def published(self, names):
        shutil.rmtree(folder := self.bench.folder / "downloaded", ignore_errors=True)
        folder.mkdir()
        for name in names:
            self.bench.s3.download_file(f"{self.bench.bucket}-out", f"out/gm/{name}", folder / name)
        return folder
