-- A workspace as format 1 writes it. Never change it: later formats must open it.
PRAGMA application_id = 1902933875;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE edits (
    write INTEGER NOT NULL REFERENCES writes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    PRIMARY KEY (write, number)
);
INSERT INTO "edits" VALUES(1,2,'{}','{"correction":"Öffnen Sie das Ventil.","approved":true}');
INSERT INTO "edits" VALUES(2,3,'{}','{"dismissed":[{"kind":"misaligned","source":"valves"}]}');
INSERT INTO "edits" VALUES(3,4,'{}','{"approved":true}');
CREATE TABLE files (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (job, name)
);
INSERT INTO "files" VALUES('kept','a.po',X'6D736769642022220A6D736773747220224C616E67756167653A2064655C6E582D536F757263652D4C616E67756167653A20656E5C6E436F6E74656E742D547970653A20746578742F706C61696E3B20636861727365743D5554462D385C6E220A0A6D736769642022436C6F7365207468652076616C76652E220A6D736773747220225363686C6965C39F656E20536965206461732056656E74696C2E220A0A6D7367696420224F70656E207468652076616C76652E220A6D73677374722022C39666666E656E2053696520646965204B6C617070652E220A0A6D736769642022436C65616E20626F74682076616C7665732E220A6D736773747220225265696E6967656E20536965206265696465204B6C617070656E2E220A0A6D7367696420225374617274207468652070756D702E220A6D736773747220225374617274656E20536965206461732041676772656761742E220A0A6D73676964202249742069732074686520466C757820436170616369746F722E220A6D736773747220224573206973742064657220466C75786B6F6E64656E7361746F722E220A');
CREATE TABLE graph (revision INTEGER NOT NULL, stamp TEXT NOT NULL);
INSERT INTO "graph" VALUES(1,'8afe5fcd7d8d');
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    created REAL NOT NULL,
    origin TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    clock INTEGER NOT NULL DEFAULT 0,
    setup TEXT NOT NULL DEFAULT ''
);
INSERT INTO "jobs" VALUES('kept',1.79890471826663017268e+09,'{"title":"a.po","options":{"source_lang":null,"target_lang":null,"source_column":null,"translation_column":null,"encoding":null,"fallback_languages":null,"skip_approved":false,"skip_fuzzy":false,"list_missing":true,"every_pair":true},"pairs":[["en","de"]],"files":["a.po"],"annotatable":["a.po"],"notes":[],"passed_over":{},"missing":[],"folder":"","digest":""}',3,6,'e0af66d4f73f80a0ea60');
CREATE TABLE segments (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    lot INTEGER NOT NULL DEFAULT (random()),
    likeness TEXT NOT NULL,
    worked INTEGER NOT NULL,
    waiting INTEGER NOT NULL DEFAULT 1,
    standing TEXT,
    passed INTEGER,
    quality REAL,
    term_score REAL,
    kinds TEXT NOT NULL DEFAULT '',
    tags TEXT NOT NULL DEFAULT '',
    text TEXT NOT NULL DEFAULT '',
    source_keys TEXT NOT NULL DEFAULT '',
    target_keys TEXT NOT NULL DEFAULT '',
    record TEXT NOT NULL,
    PRIMARY KEY (job, number)
);
INSERT INTO "segments" VALUES('kept',1,-5227756403242768510,'9b70d97a7d18c640d9a4',0,0,'passed',1,100.0,100.0,'out_of_kg',char(2) || 'show=passed' || char(3) || char(2) || 'show=sample' || char(3) || char(2) || 'file=a.po' || char(3) || char(2) || 'language=en>de' || char(3) || char(2) || 'band=19' || char(3) || char(2) || 'source=d172ed169303b7460604' || char(3) || char(2) || 'term=valve' || char(3),'close the valve.
schliessen sie das ventil.
1','close the valv .','schliess sie das ventil .','{"number":1,"segment":{"source":"Close the valve.","translation":"Schließen Sie das Ventil.","file":"a.po","line":4,"id":1,"state":"translated","source_lang":"en","target_lang":"de","fields":null,"context":{}},"triage":{"passed":true,"quality":100.0,"term_score":100.0},"assessment":{"format_version":1,"key":"784897a05800fb16256d","stamp":"d18472b4866b957c2725","context":{},"findings":[{"kind":"aligned","severity":"none","source":{"start":10,"end":15,"text":"valve"},"translation":{"start":18,"end":24,"text":"Ventil"},"expected":["Ventil"],"type":null,"message":"Translated as “Ventil”.","detector":"terms"},{"kind":"out_of_kg","severity":"info","source":{"start":0,"end":5,"text":"Close"},"translation":null,"expected":[],"type":null,"message":"“Close” is not in the graph.","detector":"terms"}]}}');
INSERT INTO "segments" VALUES('kept',2,8601999667245794752,'5aa0d0e683df8d41c910',1,0,'done',0,60.0,0.0,'out_of_kg',char(2) || 'show=done' || char(3) || char(2) || 'show=corrected' || char(3) || char(2) || 'file=a.po' || char(3) || char(2) || 'language=en>de' || char(3) || char(2) || 'band=19' || char(3) || char(2) || 'source=81ed6298c5f949dec29c' || char(3) || char(2) || 'term=valve' || char(3),'open the valve.
öffnen sie das ventil.
2','open the valv .','öffn sie das ventil .','{"number":2,"segment":{"source":"Open the valve.","translation":"Öffnen Sie die Klappe.","file":"a.po","line":7,"id":2,"state":"translated","source_lang":"en","target_lang":"de","fields":null,"context":{}},"work":{"correction":"Öffnen Sie das Ventil.","approved":true},"version":1,"triage":{"quality":60.0,"term_score":0.0,"alarms":[{"kind":"misaligned","source":"valve"}]},"assessment":{"format_version":1,"key":"8013306f5446ee64ebd3","stamp":"d18472b4866b957c2725","context":{},"findings":[{"kind":"misaligned","severity":"major","source":{"start":9,"end":14,"text":"valve"},"translation":{"start":15,"end":21,"text":"Klappe"},"expected":["Ventil"],"type":null,"message":"“valve” should be “Ventil”. The translation says “Klappe”.","detector":"terms"},{"kind":"out_of_kg","severity":"info","source":{"start":0,"end":4,"text":"Open"},"translation":null,"expected":[],"type":null,"message":"“Open” is not in the graph.","detector":"terms"}]},"assessment_of_correction":{"format_version":1,"key":"07f43a3d93ecfe7b08a4","stamp":"d18472b4866b957c2725","context":{},"findings":[{"kind":"aligned","severity":"none","source":{"start":9,"end":14,"text":"valve"},"translation":{"start":15,"end":21,"text":"Ventil"},"expected":["Ventil"],"type":null,"message":"Translated as “Ventil”.","detector":"terms"},{"kind":"out_of_kg","severity":"info","source":{"start":0,"end":4,"text":"Open"},"translation":null,"expected":[],"type":null,"message":"“Open” is not in the graph.","detector":"terms"}]}}');
INSERT INTO "segments" VALUES('kept',3,3121193807621348367,'3c7b964cba22c00efd26',1,0,'done',0,60.0,0.0,'out_of_kg remark',char(2) || 'show=done' || char(3) || char(2) || 'show=dismissed' || char(3) || char(2) || 'file=a.po' || char(3) || char(2) || 'language=en>de' || char(3) || char(2) || 'band=19' || char(3) || char(2) || 'source=3ba640a721d5ce7d805e' || char(3) || char(2) || 'term=valve' || char(3),'clean both valves.
reinigen sie beide klappen.
3','clean both valv .','reinig sie beide klapp .','{"number":3,"segment":{"source":"Clean both valves.","translation":"Reinigen Sie beide Klappen.","file":"a.po","line":10,"id":3,"state":"translated","source_lang":"en","target_lang":"de","fields":null,"context":{}},"work":{"dismissed":[{"kind":"misaligned","source":"valves"}]},"version":1,"triage":{"quality":60.0,"term_score":0.0,"alarms":[{"kind":"misaligned","source":"valves"}]},"assessment":{"format_version":1,"key":"28d3c288bb11b430b7de","stamp":"d18472b4866b957c2725","context":{},"findings":[{"kind":"misaligned","severity":"major","source":{"start":11,"end":17,"text":"valves"},"translation":{"start":19,"end":26,"text":"Klappen"},"expected":["Ventil"],"type":null,"message":"“valves” should be “Ventil”. The translation says “Klappen”.","detector":"terms"},{"kind":"out_of_kg","severity":"info","source":{"start":0,"end":5,"text":"Clean"},"translation":null,"expected":[],"type":null,"message":"“Clean” is not in the graph.","detector":"terms"}]}}');
INSERT INTO "segments" VALUES('kept',4,-6377214930000078093,'43e0a1b504c7c4c27ab4',1,0,'done',0,60.0,0.0,'out_of_kg misaligned',char(2) || 'show=done' || char(3) || char(2) || 'file=a.po' || char(3) || char(2) || 'language=en>de' || char(3) || char(2) || 'band=12' || char(3) || char(2) || 'source=7502eba4a439d2e8ddd9' || char(3) || char(2) || 'term=pump' || char(3) || char(2) || 'failing=pump' || char(3),'start the pump.
starten sie das aggregat.
4
pumpe','start the pump .','start sie das aggregat .','{"number":4,"segment":{"source":"Start the pump.","translation":"Starten Sie das Aggregat.","file":"a.po","line":13,"id":4,"state":"translated","source_lang":"en","target_lang":"de","fields":null,"context":{}},"work":{"approved":true},"version":1,"triage":{"quality":60.0,"term_score":0.0,"alarms":[{"kind":"misaligned","source":"pump"}]},"assessment":{"format_version":1,"key":"060f7c7c272496378484","stamp":"d18472b4866b957c2725","context":{},"findings":[{"kind":"misaligned","severity":"major","source":{"start":10,"end":14,"text":"pump"},"translation":{"start":16,"end":24,"text":"Aggregat"},"expected":["Pumpe"],"type":null,"message":"“pump” should be “Pumpe”. The translation says “Aggregat”.","detector":"terms"},{"kind":"out_of_kg","severity":"info","source":{"start":0,"end":5,"text":"Start"},"translation":null,"expected":[],"type":null,"message":"“Start” is not in the graph.","detector":"terms"}]}}');
INSERT INTO "segments" VALUES('kept',5,2466295396410420093,'2a2161777de487c79900',0,0,'passed',1,100.0,NULL,'out_of_kg',char(2) || 'show=passed' || char(3) || char(2) || 'show=sample' || char(3) || char(2) || 'file=a.po' || char(3) || char(2) || 'language=en>de' || char(3) || char(2) || 'band=19' || char(3) || char(2) || 'source=5ea9384028ccb2623ea4' || char(3),'it is the flux capacitor.
es ist der fluxkondensator.
5','it is the flux capacitor .','es ist der fluxkondensator .','{"number":5,"segment":{"source":"It is the Flux Capacitor.","translation":"Es ist der Fluxkondensator.","file":"a.po","line":16,"id":5,"state":"translated","source_lang":"en","target_lang":"de","fields":null,"context":{}},"triage":{"passed":true,"quality":100.0},"assessment":{"format_version":1,"key":"086ad7272b873d3f6ca6","stamp":"d18472b4866b957c2725","context":{},"findings":[{"kind":"out_of_kg","severity":"info","source":{"start":10,"end":24,"text":"Flux Capacitor"},"translation":null,"expected":[],"type":null,"message":"“Flux Capacitor” is not in the graph.","detector":"terms"}]}}');
CREATE TABLE writes (
    id INTEGER PRIMARY KEY,
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    time REAL NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    UNIQUE (job, name)
);
INSERT INTO "writes" VALUES(1,'kept','corrected','59bb17f012cb835d6d7b',1.79890471848634052277e+09,0);
INSERT INTO "writes" VALUES(2,'kept','dismissed','9303cc138be040ac192a',1.7989047184879105091e+09,0);
INSERT INTO "writes" VALUES(3,'kept','approved','273d879e140324de3666',1.79890471848855209354e+09,0);
CREATE INDEX segments_waiting ON segments (job, waiting, standing, number);
CREATE INDEX segments_worked ON segments (job, number) WHERE worked;
CREATE INDEX segments_alike ON segments (job, likeness);
CREATE INDEX edits_by_segment ON edits (number)
;
COMMIT;
