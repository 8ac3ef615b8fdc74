"""What needs a person. status shows this list, and the alerts announce it."""

from pimbridge.database import Database
from pimbridge.operations.problems import configuration, files, runs, warehouse
from pimbridge.operations.problems.problem import Problem
from pimbridge.units import ALL


def find(db: Database) -> list[Problem]:
    found = [*configuration.find(db), *runs.find(db)]
    return found if db.unit == ALL else found + files.find(db) + warehouse.find(db)
