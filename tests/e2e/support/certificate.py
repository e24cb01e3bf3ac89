"""Certificates for TLS, made by openssl."""
import ssl
import subprocess


class Certificate:
    def __init__(self, folder, name, hosts="DNS:localhost", issuer=None):
        self.file, self.key = folder / f"{name}.pem", folder / f"{name}.key"
        self.flags = ("--tls-cert", self.file, "--tls-key", self.key)
        extras = ["-addext", f"subjectAltName={hosts}"] if hosts else []
        extras += ["-CA", issuer.file, "-CAkey", issuer.key] if issuer else []
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
                        "-subj", f"/CN={name}", *extras, "-days", "2",
                        "-out", self.file, "-keyout", self.key], check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.file)
