"""What `cdk` runs: read cdk.json, build the artifacts, synthesize the two stacks."""

import os
import sys
from pathlib import Path

from aws_cdk import App, Validations
from cdk_nag import AwsSolutionsChecks

from infra import artifacts
from infra.app_stack import AppStack
from infra.artifacts import Artifacts, BuildError
from infra.config import Config, ConfigError, parse_config
from infra.data_stack import DataStack


def synthesize(app: App, config: Config, files: Artifacts) -> None:
    # An asset's hash ignores file modes, so an unreadable upload by 0.1.0 would be used again.
    app.node.set_context("@aws-cdk/core:assetHashSalt", "readable")
    data = DataStack(app, config)
    AppStack(app, config, data, files)
    check_with_nag(app)
    artifacts.make_readable(Path(app.synth().directory))


def check_with_nag(app: App) -> None:
    """An unacknowledged finding stops synthesis, and so the deploy."""
    Validations.of(app).add_plugins(AwsSolutionsChecks(app))


def build_artifacts(folder: Path, *, with_dbt: bool = False) -> Artifacts:
    given = os.environ.get("PIMBRIDGE_RDS_CA")
    bundle = Path(given) if given else artifacts.fetch_ca_bundle(folder / "rds-ca.pem")
    return Artifacts(
        ca_bundle=artifacts.check_ca_bundle(bundle),
        code_layer=artifacts.build_layer(folder / "layer"),
        dbt_layer=artifacts.build_dbt_layer(folder / "dbt") if with_dbt else None,
    )


def main() -> None:
    app = App()
    try:
        config = parse_config(app.node.try_get_context("pimbridge"))
        files = build_artifacts(artifacts.ROOT / "build", with_dbt=config.warehouse)
    except ConfigError as error:
        sys.exit(f"cdk.json, context.pimbridge: {error}")
    except BuildError as error:
        sys.exit(str(error))
    if not config.alert_emails:
        print("cdk.json lists no alert_emails: no alert will be mailed.", file=sys.stderr)
    synthesize(app, config, files)


if __name__ == "__main__":
    main()
