"""A small file in each format of an app's resources."""

import io
import zipfile

from tests.files import samples

PROPERTIES = (
    "# Licence\r\n\r\n#XBUT,12: On the toolbar\r\nsave = Speichern\r\n"
    "long\\ key:Eins \\\r\n    zwei\\u00e4\\n\\\\\r\n! Skipped\r\n\r\nbare\r\ncount {0} Dateien"
)
STRINGS = r"""/* Licence */

/* On the toolbar. Max length: 12 */
"save" = "Speichern";
bare = "Sag \"%@\"\n\U00e4"; // Said aloud
"Same";
"""
STRINGSDICT = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0"><dict>
<key>files</key><dict><key>NSStringLocalizedFormatKey</key><string>%#@n@</string>
  <key>n</key><dict><key>NSStringFormatSpecTypeKey</key><string>NSStringPluralRuleType</string>
  <key>NSStringFormatValueTypeKey</key><string>d</string>
  <key>one</key><string>Eine Datei</string><key>other</key><string>%d Dateien</string></dict></dict>
<key>tap</key><dict><key>NSStringDeviceSpecificRuleType</key>
  <dict><key>mac</key><string>Klicken</string><key>other</key><string>Tippen</string></dict></dict>
</dict></plist>
"""
XCSTRINGS = """{"sourceLanguage": "en", "version": "1.0", "strings": {
"Save": {"comment": "On the toolbar", "localizations": {
  "de": {"stringUnit": {"state": "needs_review", "value": "Sichern"}},
  "pl": {"stringUnit": {"state": "new", "value": ""}}}},
"ACME": {"shouldTranslate": false},
"files": {"localizations": {
  "en": {"stringUnit": {"state": "translated", "value": "%lld files"}},
  "pl": {"stringUnit": {"state": "translated", "value": "%#@n@"}, "substitutions": {"n": {
    "argNum": 1, "formatSpecifier": "lld", "variations": {"plural": {
      "one": {"stringUnit": {"state": "translated", "value": "%arg plik"}},
      "other": {"stringUnit": {"state": "translated", "value": "%arg pliku"}}}}}}}}}}}
"""
RESX = """\ufeff<?xml version="1.0" encoding="utf-8"?>
<root><!-- <data name="example"><value>Never read</value></data> -->
<resheader name="version"><value>2.0</value></resheader>
<data name="Save" xml:space="preserve"><value>Speichern </value><comment>{MaxLength=12}</comment></data>
<data name="Count"><value><![CDATA[<b>{0}</b> Dateien]]></value></data>
<data name="Blank"><value /></data>
<data name="Size" type="System.Drawing.Size, System.Drawing"><value>1, 2</value></data>
<data name="&gt;&gt;Save.Name"><value>Save</value></data></root>
"""
YAML = """de:
  # On the toolbar 😀
  save: Speichern # not this
  'quoted': 'Sag ''ja'''
  days: [~, Mo, "Di"]
  precision: 3
  order:
  - :day
  help: |
    Eins
    zwei

  folded: >-
    Eins
    zwei
  files:
    one: &unused Eine Datei
    other: "%{count} Dateien\\u00a0"
"""
QT = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="pl_PL"><context><name>Main</name>
<message><source>Save</source><extracomment>On the toolbar</extracomment>
  <translation type="unfinished">Zapisz<byte value="x7"/></translation></message>
<message numerus="yes"><source>%n file(s)</source><translation>
  <numerusform>%n plik</numerusform><numerusform>%n pliki</numerusform><numerusform/></translation></message>
<message><source>Old</source><translation type="vanished">Stary</translation></message>
</context></TS>
"""
FLUENT = """### Licence

-brand = Acme
    .gender = neuter
# On the toolbar
save = Speichern in { -brand }
    .title =
        Eins
        zwei{ "." }
files = { $n ->
    [one] Eine Datei
   *[other] { $n } Dateien
}
"""
SRT = (
    "1\r\n00:00:01,000 --> 00:00:02,000\r\n<i>Eins</i> \r\nzwei\r\n\r\n"
    "2\r\n00:00:03,000 --> 00:00:04,500\r\n42\r\n"
)
VTT = (
    "WEBVTT\n\nNOTE Whispered\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Ann>Eins\n\n"
    "NOTE\nunread\n\n00:03.000 --> 00:04.500\n\n00:05.000 --> 00:06.000\nDrei"
)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


PACKAGE = zipped(
    {
        "job.sdlproj": "<PackageProject/>",
        "en-US/a.sdlxliff": samples.SDLXLIFF.replace("target-language", "x"),
        "de-DE/a.sdlxliff": samples.SDLXLIFF,
    }
)
MONOLINGUAL = {
    "de.properties": PROPERTIES,
    "de.strings": STRINGS,
    "de.stringsdict": STRINGSDICT,
    "de.resx": RESX,
    "de.yml": YAML,
    "de.ftl": FLUENT,
    "de.srt": SRT,
    "de.vtt": VTT,
}
BILINGUAL = {"a.xcstrings": XCSTRINGS, "a.ts": QT, "a.sdlppx": PACKAGE}
