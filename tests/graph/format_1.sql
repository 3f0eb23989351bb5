-- Written by qelens 0.1.0: a small build, two imports, decisions and a queue.
PRAGMA application_id = 1902931571;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE pairs (
    id INTEGER PRIMARY KEY,
    source_lang TEXT NOT NULL,
    target_lang TEXT NOT NULL,
    keys_made_by TEXT NOT NULL,
    build TEXT,
    UNIQUE (source_lang, target_lang)
);
INSERT INTO "pairs" VALUES(1,'en','de','1+simplemma-2.0.0+snowball-3.1.0 1+simplemma-2.0.0+snowball-3.1.0','{"segments":120,"terms":17,"translations":17,"held_out":33,"trial":{"vetting":{"weights":{"dropped":{"bias":-2.7,"surprise":1.0,"counterparts":-1.2,"is_nominal":0.8,"is_one_character":-1.5,"is_supported":-2.0,"unmatched":0.2,"synonymy":-20.0,"is_other_term":0.3},"swapped":{"bias":-2.7,"surprise":1.0,"counterparts":-1.2,"is_nominal":0.8,"is_one_character":-1.5,"is_supported":-2.0,"unmatched":0.2,"synonymy":-20.0,"is_other_term":0.3},"added":{"bias":-2.7,"surprise":1.0,"counterparts":-1.2,"is_nominal":0.8,"is_one_character":-1.5,"is_supported":-2.0,"unmatched":0.6}},"threshold":1.0},"false_alarm_rate":0.0,"caught":{"dropped":1.0,"swapped":1.0,"added":0.9286}},"encoder_trial":null,"models":{"word links":"fast_align"}}');
INSERT INTO "pairs" VALUES(2,'en','fr','1+simplemma-2.0.0+snowball-3.1.0 1+simplemma-2.0.0+snowball-3.1.0',NULL);
CREATE TABLE pending (
    pair INTEGER NOT NULL,
    source_key TEXT NOT NULL,
    source TEXT NOT NULL,
    count INTEGER NOT NULL,
    suggestion TEXT,
    example_source TEXT NOT NULL,
    example_translation TEXT NOT NULL,
    PRIMARY KEY (pair, source_key)
);
INSERT INTO "pending" VALUES(1,'flux capacitor','Flux Capacitor',2,NULL,'The Flux Capacitor.','Der Fluxkondensator.');
CREATE TABLE state (revision INTEGER NOT NULL, stamp TEXT NOT NULL);
INSERT INTO "state" VALUES(13,'3168d0ba61aa');
CREATE TABLE terms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pair INTEGER NOT NULL,
    decided INTEGER NOT NULL,
    source_key TEXT NOT NULL,
    target_key TEXT NOT NULL,
    target_segments INTEGER NOT NULL,
    target_reliability REAL,
    variety REAL NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    status TEXT NOT NULL,
    case_sensitive INTEGER NOT NULL,
    type TEXT,
    origin TEXT NOT NULL,
    rank INTEGER NOT NULL,
    count INTEGER NOT NULL,
    segments INTEGER NOT NULL,
    reliability REAL,
    example_source TEXT,
    example_translation TEXT
);
INSERT INTO "terms" VALUES(1,1,0,'check','pruf',22,1.0,0.549,'Check','Prüfen','preferred',0,NULL,'mined',1,22,22,1.0,'Check the bearing and the drive belt in 93.','Prüfen Sie das Lager und das Keilriemen in 93.');
INSERT INTO "terms" VALUES(2,1,0,'drive belt','keil riem',21,1.0,0.941,'drive belt','Keilriemen','preferred',0,NULL,'mined',1,21,21,1.0,'Remove the drive belt and the filter in 232.','Entfernen Sie das Keilriemen und das Sieb in 232.');
INSERT INTO "terms" VALUES(3,1,0,'remov','entfern',24,1.0,0.605,'Remove','Entfernen','preferred',0,NULL,'mined',1,24,24,1.0,'Remove the drive belt and the filter in 232.','Entfernen Sie das Keilriemen und das Sieb in 232.');
INSERT INTO "terms" VALUES(4,1,0,'clean','reinig',21,1.0,0.518,'Clean','Reinigen','preferred',0,NULL,'mined',1,21,21,1.0,'Clean the sensor and the drive belt in 234.','Reinigen Sie das Fühler und das Keilriemen in 234.');
INSERT INTO "terms" VALUES(5,1,0,'gasket','dichtung',21,1.0,1.0,'gasket','Dichtung','preferred',0,NULL,'mined',1,21,21,1.0,'Remove the gasket and the drive belt in 18.','Entfernen Sie das Dichtung und das Keilriemen in 18.');
INSERT INTO "terms" VALUES(6,1,0,'cabl','kabel',20,1.0,0.921,'cable','Kabel','preferred',0,NULL,'mined',1,20,20,1.0,'Replace the pump and the cable in 471.','Ersetzen Sie das Pumpe und das Kabel in 471.');
INSERT INTO "terms" VALUES(7,1,0,'mark','marki',26,1.0,0.657,'Mark','Markieren','preferred',0,NULL,'mined',1,26,26,1.0,'Mark the drive belt and the pump in 202.','Markieren Sie das Keilriemen und das Pumpe in 202.');
INSERT INTO "terms" VALUES(8,1,0,'nozzl','dus',15,1.0,1.0,'nozzle','Düse','preferred',0,NULL,'mined',1,15,15,1.0,'Mark the nozzle and the drive belt in 329.','Markieren Sie das Düse und das Keilriemen in 329.');
INSERT INTO "terms" VALUES(9,1,0,'bear','lag',12,1.0,1.0,'bearing','Lager','preferred',0,NULL,'mined',1,12,12,1.0,'Mark the bearing and the drive belt in 482.','Markieren Sie das Lager und das Keilriemen in 482.');
INSERT INTO "terms" VALUES(10,1,0,'lever','hebel',23,1.0,1.0,'lever','Hebel','preferred',0,NULL,'mined',1,23,23,1.0,'Remove the lever and the pump in 183.','Entfernen Sie das Hebel und das Pumpe in 183.');
INSERT INTO "terms" VALUES(11,1,0,'filter','sieb',21,1.0,1.0,'filter','Sieb','preferred',0,NULL,'mined',1,21,21,1.0,'Remove the drive belt and the filter in 232.','Entfernen Sie das Keilriemen und das Sieb in 232.');
INSERT INTO "terms" VALUES(12,1,0,'belt','riem',21,1.0,0.941,'belt','-riemen','preferred',0,NULL,'mined',1,21,21,1.0,'Remove the drive belt and the filter in 232.','Entfernen Sie das Keilriemen und das Sieb in 232.');
INSERT INTO "terms" VALUES(13,1,0,'replac','ersetz',27,1.0,0.585,'Replace','Ersetzen','preferred',0,NULL,'mined',1,27,27,1.0,'Replace the bearing and the drive belt in 369.','Ersetzen Sie das Lager und das Keilriemen in 369.');
INSERT INTO "terms" VALUES(14,1,0,'valv','ventil',21,1.0,0.814,'valve','Ventil','preferred',0,NULL,'mined',1,21,21,1.0,'Check the valve on the thing in 101.','Prüfen Sie das Ventil an dem Teil in 101.');
INSERT INTO "terms" VALUES(15,1,0,'pump','pump',25,1.0,1.0,'pump','Pumpe','preferred',0,NULL,'mined',1,25,25,1.0,'Mark the drive belt and the pump in 202.','Markieren Sie das Keilriemen und das Pumpe in 202.');
INSERT INTO "terms" VALUES(16,1,0,'drive','keil',21,1.0,0.814,'drive','Keil-','preferred',0,NULL,'mined',1,21,21,1.0,'Remove the drive belt and the filter in 232.','Entfernen Sie das Keilriemen und das Sieb in 232.');
INSERT INTO "terms" VALUES(17,1,0,'sensor','fühler',25,1.0,0.902,'sensor','Fühler','preferred',0,NULL,'mined',1,25,25,1.0,'Clean the sensor and the drive belt in 234.','Reinigen Sie das Fühler und das Keilriemen in 234.');
INSERT INTO "terms" VALUES(18,1,1,'batteri','batteri',0,NULL,1.0,'battery','Batterie','preferred',0,'part','imported',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(19,1,1,'acm','acm',0,NULL,1.0,'ACME','','do-not-translate',1,NULL,'imported',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(20,1,1,'pump','förderer',0,NULL,1.0,'pump','Förderer','preferred',0,NULL,'imported',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(21,1,1,'fan','lüfter',0,NULL,1.0,'fan','Lüfter','preferred',0,NULL,'imported',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(22,1,1,'rack','',0,NULL,1.0,'rack','','rejected',0,NULL,'added',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(23,1,1,'batteri','akku',0,NULL,1.0,'battery','Akku','preferred',0,NULL,'imported',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(24,1,1,'rack','gestell',0,NULL,1.0,'rack','Gestell','preferred',0,NULL,'imported',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(25,1,1,'fan','geblas',0,NULL,1.0,'fan','Gebläse','forbidden',0,NULL,'imported',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(26,1,1,'rotor','läufer',0,NULL,1.0,'rotor','Läufer','preferred',0,NULL,'mined',1,300,300,1.0,'The rotor.','Der Läufer.');
INSERT INTO "terms" VALUES(27,1,1,'remot','gegenstell',0,NULL,1.0,'remote','Gegenstelle','admitted',0,NULL,'added',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(28,1,1,'valv','hahn',0,NULL,1.0,'valve','Hahn','admitted',0,NULL,'added',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(29,1,1,'cabl','leitung',0,NULL,1.0,'cable','Leitung','forbidden',0,NULL,'added',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(30,1,1,'nozzl','mund stuck',0,NULL,1.0,'nozzle','Mundstück','preferred',0,NULL,'added',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(31,1,1,'lever','',0,NULL,1.0,'lever','','rejected',0,NULL,'added',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(32,1,1,'sensor','',0,NULL,1.0,'sensor','','rejected',0,NULL,'added',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(33,1,1,'sensor','mess kopf',0,NULL,1.0,'sensor','Messkopf','admitted',0,NULL,'added',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(34,1,1,'','handy',0,NULL,1.0,'','Handy','forbidden',0,NULL,'added',0,0,0,NULL,NULL,NULL);
INSERT INTO "terms" VALUES(35,2,1,'valv','vann',0,NULL,1.0,'valve','vanne','preferred',0,NULL,'added',0,0,0,NULL,NULL,NULL);
CREATE TABLE words (
    pair INTEGER NOT NULL,
    side TEXT NOT NULL,
    key TEXT NOT NULL,
    count INTEGER NOT NULL,
    unlinked REAL NOT NULL,
    partners BLOB NOT NULL,
    PRIMARY KEY (pair, side, key)
) WITHOUT ROWID;
INSERT INTO "words" VALUES(1,'source','bear',12,0.07692,X'7B226C6167223A302E3932337D');
INSERT INTO "words" VALUES(1,'source','belt',21,0.04545,X'7B227269656D223A302E3935357D');
INSERT INTO "words" VALUES(1,'source','cabl',20,0.04762,X'7B226B6162656C223A302E3935327D');
INSERT INTO "words" VALUES(1,'source','check',22,0.04348,X'7B2270727566223A302E3935377D');
INSERT INTO "words" VALUES(1,'source','clean',21,0.04545,X'7B227265696E6967223A302E3935357D');
INSERT INTO "words" VALUES(1,'source','drive',21,0.04545,X'7B226B65696C223A302E3935357D');
INSERT INTO "words" VALUES(1,'source','filter',21,0.04545,X'7B2273696562223A302E3935357D');
INSERT INTO "words" VALUES(1,'source','gasket',21,0.04545,X'7B226469636874756E67223A302E3935357D');
INSERT INTO "words" VALUES(1,'source','lever',23,0.04167,X'7B22686562656C223A302E3935387D');
INSERT INTO "words" VALUES(1,'source','mark',26,0.03704,X'7B226D61726B69223A302E3936337D');
INSERT INTO "words" VALUES(1,'source','nozzl',15,0.0625,X'7B22647573223A302E3933387D');
INSERT INTO "words" VALUES(1,'source','pump',25,0.03846,X'7B2270756D70223A302E3936327D');
INSERT INTO "words" VALUES(1,'source','remov',24,0.04,X'7B22656E746665726E223A302E39367D');
INSERT INTO "words" VALUES(1,'source','replac',27,0.03571,X'7B2265727365747A223A302E3936347D');
INSERT INTO "words" VALUES(1,'source','sensor',25,0.03846,X'7B2266C3BC686C6572223A302E3936327D');
INSERT INTO "words" VALUES(1,'source','thing',21,0.09091,X'7B22656C656D656E74223A302E382C226F626A656B74223A302E382C227A657567223A302E37352C2264696E67223A302E37352C22676567656E7374616E64223A302E3636372C22737475636B223A302E3636372C227465696C223A302E3636377D');
INSERT INTO "words" VALUES(1,'source','valv',21,0.04545,X'7B2276656E74696C223A302E3935357D');
INSERT INTO "words" VALUES(1,'target','dichtung',21,0.04545,X'7B226761736B6574223A302E3935357D');
INSERT INTO "words" VALUES(1,'target','ding',3,0.25,X'7B227468696E67223A302E37357D');
INSERT INTO "words" VALUES(1,'target','dus',15,0.0625,X'7B226E6F7A7A6C223A302E3933387D');
INSERT INTO "words" VALUES(1,'target','element',4,0.2,X'7B227468696E67223A302E387D');
INSERT INTO "words" VALUES(1,'target','entfern',24,0.04,X'7B2272656D6F76223A302E39367D');
INSERT INTO "words" VALUES(1,'target','ersetz',27,0.03571,X'7B227265706C6163223A302E3936347D');
INSERT INTO "words" VALUES(1,'target','fühler',25,0.03846,X'7B2273656E736F72223A302E3936327D');
INSERT INTO "words" VALUES(1,'target','gegenstand',2,0.33333,X'7B227468696E67223A302E3636377D');
INSERT INTO "words" VALUES(1,'target','gerat',1,1.0,X'7B7D');
INSERT INTO "words" VALUES(1,'target','hebel',23,0.04167,X'7B226C65766572223A302E3935387D');
INSERT INTO "words" VALUES(1,'target','kabel',20,0.04762,X'7B226361626C223A302E3935327D');
INSERT INTO "words" VALUES(1,'target','keil',21,0.04545,X'7B226472697665223A302E3935357D');
INSERT INTO "words" VALUES(1,'target','lag',12,0.07692,X'7B2262656172223A302E3932337D');
INSERT INTO "words" VALUES(1,'target','marki',26,0.03704,X'7B226D61726B223A302E3936337D');
INSERT INTO "words" VALUES(1,'target','objekt',4,0.2,X'7B227468696E67223A302E387D');
INSERT INTO "words" VALUES(1,'target','pruf',22,0.04348,X'7B22636865636B223A302E3935377D');
INSERT INTO "words" VALUES(1,'target','pump',25,0.03846,X'7B2270756D70223A302E3936327D');
INSERT INTO "words" VALUES(1,'target','reinig',21,0.04545,X'7B22636C65616E223A302E3935357D');
INSERT INTO "words" VALUES(1,'target','riem',21,0.04545,X'7B2262656C74223A302E3935357D');
INSERT INTO "words" VALUES(1,'target','sieb',21,0.04545,X'7B2266696C746572223A302E3935357D');
INSERT INTO "words" VALUES(1,'target','stuck',2,0.33333,X'7B227468696E67223A302E3636377D');
INSERT INTO "words" VALUES(1,'target','teil',2,0.33333,X'7B227468696E67223A302E3636377D');
INSERT INTO "words" VALUES(1,'target','ventil',21,0.04545,X'7B2276616C76223A302E3935357D');
INSERT INTO "words" VALUES(1,'target','zeug',3,0.25,X'7B227468696E67223A302E37357D');
CREATE INDEX terms_by_source ON terms (pair, source_key);
CREATE INDEX terms_by_target ON terms (pair, target_key);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('terms',35);
COMMIT;
