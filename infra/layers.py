"""The three layers, which Lambda unpacks together under /opt."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.artifacts import Artifacts
from infra.config import Config


class Layers(Construct):
    def __init__(self, scope: Construct, config: Config, files: Artifacts) -> None:
        super().__init__(scope, "Layers")
        self.code = self._layer(config.name, "code", files.code_layer)
        # CDK copies an asset as soon as a layer uses it.
        with TemporaryDirectory() as units, TemporaryDirectory() as ca:
            # A file, because a function's environment is limited to 4 kB.
            Path(units, "units.json").write_bytes(
                msgspec.json.encode(config.deployed_units, order="sorted")
            )
            self.units = self._layer(config.name, "units", Path(units))
            shutil.copyfile(files.ca_bundle, Path(ca, "rds-ca.pem"))
            self.ca = self._layer(config.name, "rds-ca", Path(ca))

    def _layer(self, name: str, role: str, folder: Path) -> lambda_.LayerVersion:
        code = lambda_.Code.from_asset(str(folder))
        return lambda_.LayerVersion(self, role, layer_version_name=f"{name}-{role}", code=code)
