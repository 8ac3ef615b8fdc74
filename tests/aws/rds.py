"""A PostgreSQL that is entered as RDS is: by TLS and a password, and never as a superuser."""

import os
import socket
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from psycopg2.extensions import make_dsn

from pimbridge import database
from pimbridge.targets.postgres import Server

HOST, NAME, MASTER = "127.0.0.1", "pimbridge", "pimbridge_admin"
# The socket is the tests' own way in.
_ACCESS = f"local all all peer\nhostssl all all {HOST}/32 scram-sha-256\n"


def password(user):
    return f"password of {user}"


class Rds:
    def __init__(self, home):
        self.server, self.ca, self.templates = Server(home), home / "ca.pem", {}
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self.dsn = self.server.start("-c shared_buffers=16MB -c fsync=off")
        key, certificate = _self_signed()
        self.ca.write_bytes(certificate)
        files = {"server.key": key, "server.crt": certificate, "pg_hba.conf": _ACCESS.encode()}
        for name, content in files.items():
            (path := self.server.data / name).write_bytes(content)
            path.chmod(0o600)
            os.chown(path, self.server.data.stat().st_uid, -1)
        self.restart()
        self._run(f"CREATE ROLE {MASTER} LOGIN CREATEROLE CREATEDB PASSWORD '{password(MASTER)}'")

    def restart(self):
        """As after a crash: connections are cut, and the server recovers from its log."""
        self.stop()
        self.start()

    def stop(self):
        self.server.stop("immediate")

    def start(self):
        self.dsn = self.server.start(
            f"-c listen_addresses={HOST} -c port={self.port} -c ssl=on "
            "-c shared_buffers=16MB -c fsync=off -c autovacuum=off"
        )

    def environment(self):
        """In place of the instance's address and of the RDS CA bundle."""
        return {"PGHOST": HOST, "PGPORT": str(self.port), "PGSSLROOTCERT": str(self.ca)}

    def reset(self, key=None):
        """A new database. Whether it is a copy of the one that was saved under this key."""
        template = self.templates.get(key, "template0")
        self._run(
            f"DROP DATABASE IF EXISTS {NAME} WITH (FORCE)",
            f"CREATE DATABASE {NAME} OWNER {MASTER} TEMPLATE {template} STRATEGY FILE_COPY",
        )
        return key in self.templates

    def save(self, key):
        self.templates[key] = f"migrated_{len(self.templates)}"
        self._run(f"CREATE DATABASE {self.templates[key]} TEMPLATE {NAME}")

    @property
    def database_dsn(self):
        return make_dsn(self.dsn, dbname=NAME)

    def sql(self, statement, unit="gm"):
        with database.connect(self.database_dsn) as db:
            cursor = db.use(unit).script(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, *statements):
        with database.connect(self.dsn) as db:
            for statement in statements:
                db.script(statement)


def _self_signed():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, HOST)])
    day = timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(HOST))]), False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    return private, certificate.public_bytes(pem)
