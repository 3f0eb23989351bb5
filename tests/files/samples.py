"""One small file of each format, with the features that its reader must get right."""

# ruff: noqa: E501

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="EN-US"/><body>
<tu tuid="a"><tuv xml:lang="de-DE"><seg>Das <bpt i="7" x="1">&lt;b></bpt>Ventil<ept i="7">&lt;/b></ept></seg></tuv>
<tuv xml:lang="en-us"><seg>The <bpt i="1" x="1">&lt;b></bpt>valve<ept i="1">&lt;/b></ept></seg></tuv></tu>
<tu><tuv xml:lang="en-US"><seg>Alone</seg></tuv></tu>
<tu><tuv lang="EN-US"><seg>Si<!-- remark -->ze <hi>two</hi></seg></tuv>
<tuv lang="DE-DE"><seg>Größe zwei</seg></tuv></tu>
</body></tmx>
"""

XLIFF_1 = """<?xml version='1.0' encoding='UTF-8'?>
<!-- <trans-unit id="commented out"> -->
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a>b" source-language="en" target-language="de" datatype="html"><body>
<group><trans-unit id="1"><source>Open <g id="b">3</g> files<x id="n"/></source>
<target state="signed-off"><x id="n"/><g id="b">4</g> Dateien öffnen</target>
<alt-trans><source>Other</source><target>Andere</target></alt-trans></trans-unit></group>
<group translate="no"><trans-unit id="2"><source>Acme</source><target>Acme</target></trans-unit></group>
<trans-unit id="3"><source>Later</source></trans-unit>
<trans-unit id="4"><source>Not begun</source><target state="new"/></trans-unit>
<trans-unit id="5"><source><![CDATA[<b>Blank</b>]]></source><target/></trans-unit>
<trans-unit id="6"><source>One. Two.</source>
<seg-source><mrk mtype="seg" mid="1">One.</mrk> <mrk mtype="seg" mid="2">Two.</mrk></seg-source>
<target state="needs-review-translation"><mrk mtype="seg" mid="2">Zwei.</mrk>
<mrk mtype="seg" mid="1">Eins.</mrk></target></trans-unit>
</body></file></xliff>
"""

XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" xmlns:m="urn:oasis:names:tc:xliff:matches:2.0"
 version="2.0" srcLang="en" trgLang="zh-Hans"><file id="f" translate="no">
<unit id="kept"><segment><source>Acme</source><target>Acme</target></segment></unit>
<group id="g" translate="yes"><unit id="u">
<m:matches><m:match ref="#a"><source>Other</source><target>别的</target></m:match></m:matches>
<segment id="a" state="final"><source><pc id="1">Save</pc><ph id="2"/></source>
<target><sc id="1"/>保存<ec startRef="1"/><ph id="2"/></target></segment>
<ignorable><source> <sm id="m" translate="no"/></source></ignorable>
<segment><source>GmbH<em startRef="m"/></source><target>GmbH</target></segment>
<segment><source>Bell<cp hex="0007"/></source><target>铃</target></segment></unit>
<unit id="v"><notes><note>Be brief.</note></notes>
<segment><source>Close</source><target>关闭</target></segment></unit></group></file></xliff>
"""

SDLXLIFF = """<?xml version="1.0" encoding="utf-8"?><xliff xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"
 xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2"><file source-language="en-US" target-language="de-DE">
<body><trans-unit id="f3a9"><source>A. B. C. D. E.</source><seg-source><g id="1"><mrk mtype="seg" mid="1">A.</mrk></g>
<mrk mtype="seg" mid="2_x0020_a">B.</mrk><mrk mtype="seg" mid="3">C.</mrk><mrk mtype="seg" mid="4">D.</mrk>
<mrk mtype="seg" mid="5">E.</mrk></seg-source><target><g id="1"><mrk mtype="seg" mid="1"><mrk
 mtype="x-sdl-deleted">alt</mrk><mrk mtype="x-sdl-added">neu</mrk></mrk></g><mrk mtype="seg" mid="2_x0020_a">b</mrk>
<mrk mtype="seg" mid="3">c</mrk><mrk mtype="seg" mid="4"/><mrk mtype="seg" mid="5" /></target><sdl:seg-defs>
<sdl:seg id="1" conf="Draft"/><sdl:seg id="2 a" conf="ApprovedSignOff"/><sdl:seg id="3" locked="true"/>
<sdl:seg id="4"/><sdl:seg id="5" conf="Translated"/></sdl:seg-defs></trans-unit></body></file></xliff>"""

MEMOQ = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:mq="MQXliff">
<file source-language="en" target-language="nl"><body>
<trans-unit id="1" mq:status="Proofread"><source><ph id="1">{name}</ph> has <ph id="2">{count}</ph></source>
<target><ph id="1">{count}</ph> heeft <ph id="2">{name}</ph></target></trans-unit>
<trans-unit id="2" mq:status="NotStarted"><source>Later</source><target></target></trans-unit>
<trans-unit id="3" mq:locked="locked"><source>Shut</source><target>Dicht</target></trans-unit>
</body></file></xliff>
"""

PO = r"""# A title
msgid ""
msgstr ""
"Language: ru\n"
"Content-Type: text/plain; charset=UTF-8\n"

#: main.c:1
#, c-format, fuzzy
#| msgid "Older"
msgctxt "menu"
msgid "Open \"%s\"\n"
msgstr ""
"Открыть "
"\"%s\"\n"

#, fuzzy
#~ msgid "Gone"
#~ msgstr "Нет"

msgid "One file"
msgid_plural "%d files"
msgstr[0] "%d файл"
msgstr[1] "%d файла"
msgstr[2] ""

msgid "Later"
msgstr ""
"""

TBX_2008 = """<martif type="TBX" xml:lang="en"><text><body><termEntry>
<langSet xml:lang="de"><tig><term>Akte</term>
<termNote type="administrativeStatus">supersededTerm-admn-sts</termNote></tig>
<ntig><termGrp><term>Datei</term></termGrp></ntig><tig><term>File</term></tig></langSet>
<langSet xml:lang="en"><tig><term>file</term></tig></langSet></termEntry></body></text></martif>
"""

TBX_DCT = """<tbx style="dct" xml:lang="en" xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min">
<text><body><conceptEntry><langSec xml:lang="en"><termSec><term>file</term></termSec></langSec>
<langSec xml:lang="de"><termSec><term>Akte</term>
<min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus></termSec>
<termSec><term>Datei</term><min:administrativeStatus>preferredTerm-admn-sts</min:administrativeStatus></termSec>
<termSec><term>File</term></termSec></langSec></conceptEntry></body></text></tbx>
"""

MULTITERM = """<mtf><conceptGrp><concept>1</concept>
<languageGrp><language lang="EN" type="English"/><termGrp><term>file</term></termGrp></languageGrp>
<languageGrp><language type="German"/><termGrp><term>Akte</term>
<descripGrp><descrip type="Status">Forbidden</descrip></descripGrp></termGrp>
<termGrp><term>Datei</term></termGrp><termGrp><term>File</term></termGrp></languageGrp></conceptGrp></mtf>
"""


def texts(segments):
    return [(segment.source, segment.translation) for segment in segments]
