"""The one writer, from the model to Heiler's files: items become rows, cells and then bytes."""
