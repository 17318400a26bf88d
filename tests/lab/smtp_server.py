"""aiosmtpd on loopback, for the tests: smtp_server.py PORT SECURITY, in a folder with cert.pem and key.pem.

It keeps each letter as a file, and knows no mailbox whose name starts with "gone". Over TLS it wants a password.
"""
import pathlib
import signal
import ssl
import sys
import uuid

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


class Mailboxes:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if security != "none" and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if address.startswith("gone"):
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        pathlib.Path(f"{uuid.uuid4()}.eml").write_bytes(envelope.original_content)
        return "250 OK"


def sign_in(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"hpc", b"correct horse"), handled=False)


port, security = int(sys.argv[1]), sys.argv[2]
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("cert.pem", "key.pem")
options = {
    "none": {},
    "starttls": {"tls_context": tls, "require_starttls": True, "authenticator": sign_in},
    "tls": {"ssl_context": tls, "auth_require_tls": False, "authenticator": sign_in},
}
Controller(Mailboxes(), hostname="127.0.0.1", port=port, server_hostname="localhost", **options[security]).start()
pathlib.Path("ready").touch()
signal.pause()
