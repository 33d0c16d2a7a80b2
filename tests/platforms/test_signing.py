"""Exports that Godot signs: for Windows by osslsigncode, with a certificate made here."""

import os
import subprocess

from tests.export import exporting


def test_a_signed_windows_export_has_no_unsigned_program_or_library(export, tmp_path):
    key, certificate, both = (tmp_path / name for name in ("key.pem", "cert.pem", "both.p12"))
    make = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Frogs", "-keyout", key]
    subprocess.run(["openssl", *make, "-out", certificate], check=True)
    pack = ["pkcs12", "-export", "-inkey", key, "-in", certificate, "-passout", "pass:frogs"]
    subprocess.run(["openssl", *pack, "-out", both], check=True)
    identity = {"GODOT_WINDOWS_CODESIGN_IDENTITY": both, "GODOT_WINDOWS_CODESIGN_PASSWORD": "frogs"}
    folder = export("signed_windows", "Frogs.exe", PATH=os.defpath, **identity).parent
    signers = {}
    for path in folder.rglob("*"):
        if path.is_file() and path.read_bytes().startswith(b"MZ"):
            signature = tmp_path / f"{len(signers)}.p7"
            extract = ["osslsigncode", "extract-signature", "-in", path, "-out", signature]
            assert subprocess.run(extract, capture_output=True).returncode == 0, path
            signers[path.name] = b"Frogs" in signature.read_bytes()
    assert len(signers) > 30 and signers["Frogs.exe"] and signers["rectphys-engine.exe"]
    assert not signers["vcruntime140.dll"], "Microsoft's own signature must stay"


def test_the_built_in_mac_signer_fails_on_no_file(designer, tmp_path):
    assert "CodeSign" not in exporting.export(designer, tmp_path / "Frogs.app", "mac").output


def test_rcodesign_with_no_certificate_is_refused_with_the_remedy(designer, tmp_path):
    run = designer.run("--export-release", "rcodesign_mac", tmp_path / "Frogs.app")
    assert run.returncode != 0 and "set Codesign to Built-in" in run.output
