"""The one SNS topic that every alert goes to."""

from pimbridge import storage
from pimbridge.aws.deployment import setting
from pimbridge.text import printable


def publish(subject: str, paragraphs: list[str]) -> None:
    """The subject is always our own words, since SNS refuses most characters in one."""
    storage.client("sns").publish(
        TopicArn=setting("TOPIC_ARN"),
        Subject=f"{setting('NAME')} {subject}"[:99],
        Message=printable("\n\n".join(paragraphs))[:50_000],
    )
