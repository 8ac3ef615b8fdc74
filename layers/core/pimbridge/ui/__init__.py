"""The web page of `pimbridge ui`. It shows what the operations answer, and has no rules itself."""
