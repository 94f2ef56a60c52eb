BEGIN TRANSACTION;
CREATE TABLE games (
	id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	slot VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	guild_id BIGINT, 
	channel_id BIGINT NOT NULL, 
	revision INTEGER NOT NULL, 
	finished BOOLEAN NOT NULL, 
	pending BOOLEAN NOT NULL, 
	due_at DOUBLE, 
	updated_at DOUBLE NOT NULL, 
	snapshot JSON NOT NULL, 
	drafts JSON NOT NULL, 
	posts JSON NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (kind, slot, number)
);
INSERT INTO "games" VALUES('383f97aef9da','codenames','channel:{teams}',1,{guild},{teams},6,0,0,{now},{now},'{"version": 1, "options": {"mode": "teams", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": true, "aloud": false, "majority": false, "hints": false, "timer": 0, "deck": "", "mixed": false, "language": "en", "size": 25, "picture_clues": false, "decay": null}, "state": {"cards": ["compass", "noodle", "ladder", "cloud", "ram", "skin", "sword", "garlic", "seed", "stable", "chimney", "beard", "bee", "cream", "punch", "siren", "ash", "address", "base", "cactus", "story", "bath", "juice", "puppet", "hair"], "key": ["blue", "red", "neutral", "blue", "neutral", "assassin", "red", "red", "blue", "blue", "blue", "neutral", "red", "neutral", "red", "blue", "blue", "red", "blue", "neutral", "neutral", "red", "red", "neutral", "red"], "first": "red", "rules": {"solo": false, "relaxed": true, "aloud": false}, "turns": [{"team": "red", "clue": {"word": "calendar", "count": 2, "targets": []}, "guesses": [1], "ending": null, "peeked": false, "remarks": []}], "stopped": false, "hints": [], "source": {"deck": "", "mixed": false, "language": "en", "pictures": false, "picture_clues": false, "fingerprint": ""}}, "players": [{"id": {ann}, "name": "Ann", "seat": "red-spymaster"}, {"id": {ben}, "name": "Ben", "seat": "red-guessers"}], "host_id": {ann}, "seen": {"{ann}": ["key"]}, "sides": {"{ann}": "red", "{ben}": "red"}, "played": {"{ann}": [0], "{ben}": [1]}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false, "timer": null, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {"board": {"id": 1456074443980800027, "digest": "5e8b6059236d148b", "cue": "", "lacks_reactions": false}, "controls": {"id": 1456074443980800029, "digest": "b4c2684edfbe40f0", "cue": "", "lacks_reactions": false}, "nudge": {"id": 1456074443980800034, "digest": "59fae4ce765d9c00", "cue": "1", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": [], "floor": 0, "unsure": null}');
INSERT INTO "games" VALUES('c8318f06e5c3','codenames','channel:{solo}',1,{guild},{solo},2,1,0,NULL,{now},'{"version": 1, "options": {"mode": "solo", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": false, "aloud": false, "majority": false, "hints": null, "timer": 0, "deck": "", "mixed": false, "language": "en", "size": 25, "picture_clues": false, "decay": null}, "state": {"cards": ["island", "flour", "frog", "desk", "muscle", "sun", "league", "trunk", "bee", "library", "shield", "gallery", "kiss", "sandwich", "waffle", "skate", "egg", "pine", "pump", "magnet", "factory", "jewel", "album", "barrel", "jelly"], "key": ["red", "neutral", "red", "neutral", "red", "blue", "neutral", "blue", "neutral", "blue", "neutral", "blue", "blue", "blue", "blue", "blue", "neutral", "red", "red", "red", "neutral", "red", "assassin", "red", "blue"], "first": "blue", "rules": {"solo": true, "relaxed": false, "aloud": false}, "turns": [{"team": "blue", "clue": {"word": "sweet", "count": 3, "targets": [24, 14, 12]}, "guesses": [], "ending": null, "peeked": false, "remarks": []}], "stopped": true, "hints": [], "source": {"deck": "", "mixed": false, "language": "en", "pictures": false, "picture_clues": false, "fingerprint": ""}}, "players": [{"id": {ann}, "name": "Ann", "seat": "blue-guessers"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "blue"}, "played": {}, "offers": {}, "tally": {}, "memory": {}, "notice": "Ann ended the game.", "cancelled": false, "timer": null, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {"board": {"id": 1456074443980800040, "digest": "34c6d51a4fed1b6f", "cue": "", "lacks_reactions": false}, "controls": {"id": 1456074443980800042, "digest": "1ce3a520e4b3e163", "cue": "", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": ["over"], "floor": 0, "unsure": null}');
INSERT INTO "games" VALUES('49e02d643f9c','codenames','channel:{solo}',2,{guild},{solo},2,0,0,{now},{now},'{"version": 1, "options": {"mode": "solo", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": false, "aloud": false, "majority": false, "hints": null, "timer": 0, "deck": "", "mixed": false, "language": "en", "size": 25, "picture_clues": false, "decay": null}, "state": {"cards": ["cheese", "glue", "river", "cherry", "store", "cow", "clown", "dough", "float", "seed", "scarf", "hair", "rib", "panda", "alarm", "marathon", "dive", "leather", "bath", "steam", "class", "scout", "surf", "joker", "cage"], "key": ["neutral", "red", "red", "red", "neutral", "blue", "neutral", "neutral", "blue", "blue", "assassin", "red", "neutral", "red", "blue", "red", "blue", "blue", "red", "neutral", "blue", "neutral", "blue", "blue", "red"], "first": "blue", "rules": {"solo": true, "relaxed": false, "aloud": false}, "turns": [{"team": "blue", "clue": {"word": "scuba", "count": 3, "targets": [16, 8, 22]}, "guesses": [5], "ending": null, "peeked": false, "remarks": []}], "stopped": false, "hints": [], "source": {"deck": "", "mixed": false, "language": "en", "pictures": false, "picture_clues": false, "fingerprint": ""}}, "players": [{"id": {ann}, "name": "Ann", "seat": "blue-guessers"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "blue"}, "played": {"{ann}": [1]}, "offers": {}, "tally": {}, "memory": {"seen": ["island", "flour", "frog", "desk", "muscle", "sun", "league", "trunk", "bee", "library", "shield", "gallery", "kiss", "sandwich", "waffle", "skate", "egg", "pine", "pump", "magnet", "factory", "jewel", "album", "barrel", "jelly"]}, "notice": "", "cancelled": false, "timer": null, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {"board": {"id": 1456074443980800049, "digest": "f0302f594d85fdaa", "cue": "", "lacks_reactions": false}, "controls": {"id": 1456074443980800051, "digest": "3cc455cb0d67fc5f", "cue": "", "lacks_reactions": false}, "nudge": {"id": 1456074443980800052, "digest": "50788d328ad7f8dd", "cue": "1", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": [], "floor": 0, "unsure": null}');
INSERT INTO "games" VALUES('e1152f526323','codenames','channel:{lobby}',1,{guild},{lobby},0,0,0,{now},{now},'{"version": 1, "options": {"mode": "teams", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": false, "aloud": false, "majority": false, "hints": null, "timer": 0, "deck": "", "mixed": false, "language": "en", "size": 25, "picture_clues": false, "decay": null}, "state": null, "players": [{"id": {ben}, "name": "Ben", "seat": "red-guessers"}], "host_id": {ben}, "seen": {}, "sides": {}, "played": {}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false, "timer": null, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {"lobby": {"id": 1456074443980800058, "digest": "3479e7655a29af1b", "cue": "", "lacks_reactions": false}}, "litter": [], "said": [], "turn": -1, "matters": [], "floor": 0, "unsure": null}');
INSERT INTO "games" VALUES('4b7b0fcd5030','ghost','channel:{ghost}',1,{guild},{ghost},2,0,0,{now},{now},'{"version": 1, "options": {"mode": "solo", "level": "normal", "variant": "classic", "calls": "auto", "lives": 2, "min_length": 4, "timer": 0, "ais": ["seat2"], "playing": ["seat1", "seat2"]}, "state": {"seats": ["seat1", "seat2"], "rules": {"both_ends": false, "manual_calls": false, "lives": 2, "min_length": 4}, "starter": "seat1", "rounds": [], "fragment": "sw", "last": "seat2", "last_in_front": false, "challenger": null, "offered": null, "offers": 0, "step": 2, "assisted": false, "stopped": false}, "players": [{"id": {ann}, "name": "Ann", "seat": "seat1"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "seat1"}, "played": {"{ann}": [0]}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false, "timer": null, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {"fragment": {"id": 1456074443980800065, "digest": "6a26be1e92cd7482", "cue": "2", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 2, "matters": [], "floor": 0, "unsure": null}');
INSERT INTO "games" VALUES('1b3968ca476a','connections','channel:{connections}',1,{guild},{connections},1,0,0,{now},{now},'{"version": 1, "options": {"today": "2026-01-01", "title": "Connections", "puzzle": null, "author": null, "race": false, "daily": false}, "state": {"puzzle": {"id": "", "date": null, "groups": [{"name": "DAIRY PRODUCTS", "level": 0, "words": ["CHEESE", "CURD", "MILK", "YOGURT"]}, {"name": "SWINDLE, INFORMALLY", "level": 1, "words": ["FLEECE", "SCAM", "STIFF", "STING"]}, {"name": "DISNEY PRINCESSES", "level": 2, "words": ["ARIEL", "AURORA", "MULAN", "TIANA"]}, {"name": "TREES PLUS A LETTER", "level": 3, "words": ["FIRE", "HELM", "PSALM", "SOAK"]}]}, "order": ["HELM", "PSALM", "AURORA", "TIANA", "STING", "ARIEL", "MILK", "SCAM", "SOAK", "FIRE", "CURD", "FLEECE", "MULAN", "CHEESE", "STIFF", "YOGURT"], "players": {"guesses": [{"words": ["CHEESE", "CURD", "MILK", "YOGURT"], "result": "correct", "level": 0}]}, "solver": null, "hints": [], "stopped": false}, "players": [{"id": {ann}, "name": "Ann", "seat": "players"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "players"}, "played": {"{ann}": [0]}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false, "timer": null, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {"board": {"id": 1456074443980800069, "digest": "856d2769526bd241", "cue": "", "lacks_reactions": false}, "tiles": {"id": 1456074443980800071, "digest": "8dd6d8364d75a1e2", "cue": "", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": [], "floor": 0, "unsure": null}');
INSERT INTO "games" VALUES('ec95973509d9','connections','daily:{ben}:2026-01-01',1,{guild},{connections},0,0,0,{now},{now},'{"version": 1, "options": {"today": "2026-01-01", "title": "Parlour #1", "puzzle": {"id": "1", "date": "2026-01-01", "groups": [{"name": "MOST IMPORTANT", "level": 0, "words": ["CENTRAL", "MAJOR", "PRIME", "PRINCIPAL"]}, {"name": "NEWSROOM TERMS", "level": 1, "words": ["BEAT", "COLUMN", "COPY", "SOURCE"]}, {"name": "THINGS YOU CAN BLOW", "level": 2, "words": ["BUBBLE", "GLASS", "NOSE", "TRUMPET"]}, {"name": "___ HOLE", "level": 3, "words": ["KEY", "MAN", "PIGEON", "SINK"]}]}, "author": null, "race": false, "daily": true}, "state": {"puzzle": {"id": "1", "date": "2026-01-01", "groups": [{"name": "MOST IMPORTANT", "level": 0, "words": ["CENTRAL", "MAJOR", "PRIME", "PRINCIPAL"]}, {"name": "NEWSROOM TERMS", "level": 1, "words": ["BEAT", "COLUMN", "COPY", "SOURCE"]}, {"name": "THINGS YOU CAN BLOW", "level": 2, "words": ["BUBBLE", "GLASS", "NOSE", "TRUMPET"]}, {"name": "___ HOLE", "level": 3, "words": ["KEY", "MAN", "PIGEON", "SINK"]}]}, "order": ["BEAT", "MAJOR", "TRUMPET", "PIGEON", "COPY", "CENTRAL", "SOURCE", "PRIME", "COLUMN", "SINK", "BUBBLE", "GLASS", "PRINCIPAL", "NOSE", "KEY", "MAN"], "players": {"guesses": []}, "solver": null, "hints": [], "stopped": false}, "players": [{"id": {ben}, "name": "Ben", "seat": "players"}], "host_id": {ben}, "seen": {}, "sides": {"{ben}": "players"}, "played": {}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false, "timer": null, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {}, "litter": [], "said": [], "turn": 0, "matters": [], "floor": 0, "unsure": null}');
INSERT INTO "games" VALUES('8d6188bc2285','codenames','channel:{duet}',1,{guild},{duet},3,0,0,{now},{now},'{"version": 1, "options": {"mode": "duet", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": false, "aloud": false, "majority": false, "hints": null, "timer": 600, "deck": "", "mixed": false, "language": "en", "size": 25, "picture_clues": false, "decay": null}, "state": {"cards": ["neck", "ferry", "donkey", "onion", "mole", "nose", "cork", "speaker", "zoo", "mars", "violin", "velvet", "stone", "sugar", "raft", "soap", "coast", "swan", "nugget", "fairy", "mirror", "patient", "mushroom", "claw", "siren"], "key": ["neutral", "neutral", "assassin", "neutral", "neutral", "neutral", "neutral", "neutral", "agent", "neutral", "neutral", "assassin", "agent", "agent", "assassin", "agent", "agent", "neutral", "agent", "agent", "agent", "neutral", "neutral", "agent", "neutral"], "first": "red", "rules": {"solo": false, "relaxed": false, "aloud": false}, "turns": [{"team": "red", "clue": {"word": "calendar", "count": 2, "targets": []}, "guesses": [], "ending": null, "peeked": false, "remarks": []}], "stopped": false, "hints": [], "source": {"deck": "", "mixed": false, "language": "en", "pictures": false, "picture_clues": false, "fingerprint": ""}, "blue_key": ["agent", "agent", "neutral", "neutral", "agent", "neutral", "agent", "neutral", "agent", "neutral", "agent", "agent", "neutral", "neutral", "assassin", "agent", "neutral", "neutral", "neutral", "neutral", "assassin", "neutral", "assassin", "agent", "neutral"], "turn_limit": 9}, "players": [{"id": {ann}, "name": "Ann", "seat": "red-side"}, {"id": {ben}, "name": "Ben", "seat": "blue-side"}], "host_id": {ann}, "seen": {"{ann}": ["red key"], "{ben}": ["blue key"]}, "sides": {"{ann}": "red", "{ben}": "blue"}, "played": {"{ann}": [0]}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false, "timer": {"turn": 1, "left": 600, "since": {now}, "taken_over": false, "held": false}, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {"board": {"id": 1456074443980800085, "digest": "8dffe4f33f653e31", "cue": "", "lacks_reactions": false}, "controls": {"id": 1456074443980800087, "digest": "7d35d00cff558826", "cue": "", "lacks_reactions": false}, "nudge": {"id": 1456074443980800092, "digest": "59fae4ce765d9c00", "cue": "1", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": [], "floor": 0, "unsure": null}');
INSERT INTO "games" VALUES('78610e8fb790','pictures','channel:{pictures}',1,{guild},{pictures},2,0,0,{now},{now},'{"version": 1, "options": {"mode": "solo", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": false, "aloud": false, "majority": false, "hints": null, "timer": 0, "deck": "openmoji", "mixed": false, "language": "en", "size": 20, "picture_clues": true, "decay": null}, "state": {"cards": ["1F40C", "1FAD9", "1F9E9", "1F4F1", "1F45F", "1F634", "1F9AC", "1F6E4", "1F3F9", "1F458", "1F9C0", "1F99A", "1F3C4", "1F6CF", "1F99C", "1FAA0", "1F9DA", "1F335", "26CF", "1F444"], "key": ["blue", "blue", "red", "neutral", "red", "red", "blue", "blue", "neutral", "blue", "blue", "neutral", "neutral", "blue", "red", "red", "red", "red", "assassin", "blue"], "first": "blue", "rules": {"solo": true, "relaxed": false, "aloud": false}, "turns": [{"team": "blue", "clue": {"word": "1F404", "count": 2, "targets": [10, 6]}, "guesses": [0], "ending": null, "peeked": false, "remarks": []}], "stopped": false, "hints": [], "source": {"deck": "openmoji", "mixed": false, "language": "en", "pictures": true, "picture_clues": true, "fingerprint": "6cb264a4ce0f72d9"}}, "players": [{"id": {ann}, "name": "Ann", "seat": "blue-guessers"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "blue"}, "played": {"{ann}": [1]}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false, "timer": null, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {"clue": {"id": 1456074443980800096, "digest": "2a850dee048fe7c5", "cue": "", "lacks_reactions": false}, "board": {"id": 1456074443980800098, "digest": "f8b20301415c5d2a", "cue": "", "lacks_reactions": false}, "controls": {"id": 1456074443980800100, "digest": "0cac080ab43fe132", "cue": "", "lacks_reactions": false}, "nudge": {"id": 1456074443980800101, "digest": "3e03714686b80462", "cue": "1", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": [], "floor": 0, "unsure": null}');
INSERT INTO "games" VALUES('8b47bf93971d','codenames','channel:{pack}',1,{guild},{pack},1,0,0,{now},{now},'{"version": 1, "options": {"mode": "solo", "difficulty": "easy", "input": "buttons", "spymaster": "expected", "relaxed": false, "aloud": false, "majority": false, "hints": null, "timer": 0, "deck": "mine", "mixed": true, "language": "en", "size": 25, "picture_clues": false, "decay": null}, "state": {"cards": ["peacock", "big hat", "coast", "hot pie", "kettle", "old toy", "old hat", "pop", "old dog", "hot car", "red toy", "score", "potato", "pack", "flour", "wet hat", "red pie", "party", "album", "saddle", "big sea", "old sea", "wet sea", "hot toy", "rat"], "key": ["red", "blue", "neutral", "red", "blue", "blue", "neutral", "red", "neutral", "neutral", "neutral", "blue", "red", "assassin", "blue", "blue", "blue", "neutral", "red", "blue", "neutral", "blue", "red", "red", "red"], "first": "blue", "rules": {"solo": true, "relaxed": false, "aloud": false}, "turns": [{"team": "blue", "clue": {"word": "brim", "count": 2, "targets": [15, 1]}, "guesses": [], "ending": null, "peeked": false, "remarks": []}], "stopped": false, "hints": [], "source": {"deck": "mine", "mixed": true, "language": "en", "pictures": false, "picture_clues": false, "fingerprint": ""}}, "players": [{"id": {ann}, "name": "Ann", "seat": "blue-guessers"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "blue"}, "played": {}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false, "timer": null, "pause": null, "expiries": 0, "lapsed": false}','{}','{"pages": {"board": {"id": 1456074448175104004, "digest": "54101d3a59d47c4b", "cue": "", "lacks_reactions": false}, "controls": {"id": 1456074448175104006, "digest": "5c41f290a3ac5c54", "cue": "", "lacks_reactions": false}, "nudge": {"id": 1456074448175104007, "digest": "066b795a058ab8b8", "cue": "1", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": [], "floor": 0, "unsure": null}');
CREATE TABLE players (
	game_id VARCHAR NOT NULL, 
	user_id BIGINT NOT NULL, 
	seat VARCHAR NOT NULL, 
	result VARCHAR, 
	assisted BOOLEAN NOT NULL, 
	PRIMARY KEY (game_id, user_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "players" VALUES('383f97aef9da',{ann},'red-spymaster',NULL,0);
INSERT INTO "players" VALUES('383f97aef9da',{ben},'red-guessers',NULL,0);
INSERT INTO "players" VALUES('c8318f06e5c3',{ann},'blue-guessers','abandoned',0);
INSERT INTO "players" VALUES('49e02d643f9c',{ann},'blue-guessers',NULL,0);
INSERT INTO "players" VALUES('e1152f526323',{ben},'red-guessers',NULL,0);
INSERT INTO "players" VALUES('4b7b0fcd5030',{ann},'seat1',NULL,0);
INSERT INTO "players" VALUES('1b3968ca476a',{ann},'players',NULL,0);
INSERT INTO "players" VALUES('ec95973509d9',{ben},'players',NULL,0);
INSERT INTO "players" VALUES('8d6188bc2285',{ann},'red-side',NULL,0);
INSERT INTO "players" VALUES('8d6188bc2285',{ben},'blue-side',NULL,0);
INSERT INTO "players" VALUES('78610e8fb790',{ann},'blue-guessers',NULL,0);
INSERT INTO "players" VALUES('8b47bf93971d',{ann},'blue-guessers',NULL,0);
CREATE TABLE results (
	game_id VARCHAR NOT NULL, 
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	line VARCHAR NOT NULL, 
	result VARCHAR NOT NULL, 
	level VARCHAR, 
	clues INTEGER NOT NULL, 
	cards INTEGER NOT NULL, 
	finished_at DOUBLE NOT NULL, 
	PRIMARY KEY (game_id, user_id)
);
CREATE TABLE schema_version (
	version INTEGER NOT NULL
);
INSERT INTO "schema_version" VALUES(3);
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	removed_at DOUBLE, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES({guild},NULL);
CREATE TABLE shelf (
	scope VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	date VARCHAR, 
	owner_id BIGINT, 
	data JSON NOT NULL, 
	PRIMARY KEY (scope, "key")
);
INSERT INTO "shelf" VALUES('connections:dailies','2026-01-01','',NULL,NULL,'{"id": "1", "date": "2026-01-01", "groups": [{"name": "MOST IMPORTANT", "level": 0, "words": ["CENTRAL", "MAJOR", "PRIME", "PRINCIPAL"]}, {"name": "NEWSROOM TERMS", "level": 1, "words": ["BEAT", "COLUMN", "COPY", "SOURCE"]}, {"name": "THINGS YOU CAN BLOW", "level": 2, "words": ["BUBBLE", "GLASS", "NOSE", "TRUMPET"]}, {"name": "___ HOLE", "level": 3, "words": ["KEY", "MAN", "PIGEON", "SINK"]}]}');
INSERT INTO "shelf" VALUES('pack-words:{guild}','mine','mine',NULL,NULL,'{"words": ["red dog", "red car", "red sea", "red pie", "red hat", "red toy", "old dog", "old car", "old sea", "old pie", "old hat", "old toy", "big dog", "big car", "big sea", "big pie", "big hat", "big toy", "hot dog", "hot car", "hot sea", "hot pie", "hot hat", "hot toy", "wet dog", "wet car", "wet sea", "wet pie", "wet hat", "wet toy"], "language": "en"}');
INSERT INTO "shelf" VALUES('packs:{guild}','mine','mine',NULL,NULL,'{"size": 30, "language": "en"}');
INSERT INTO "shelf" VALUES('settings:{guild}','server','',NULL,NULL,'{"time_zone": "UTC", "difficulty": "easy", "pack": null, "input": "buttons", "timer": 0, "channels": [], "daily_channel": null, "daily_hour": 9}');
CREATE TABLE standings (
	guild_id BIGINT NOT NULL, 
	line VARCHAR NOT NULL, 
	user_id BIGINT NOT NULL, 
	name VARCHAR NOT NULL, 
	games INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	best_streak INTEGER NOT NULL, 
	clues INTEGER NOT NULL, 
	cards INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, line, user_id)
);
CREATE TABLE traces (
	game_id VARCHAR NOT NULL, 
	user_id BIGINT NOT NULL, 
	held BOOLEAN NOT NULL, 
	PRIMARY KEY (game_id, user_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "traces" VALUES('383f97aef9da',{ann},0);
INSERT INTO "traces" VALUES('383f97aef9da',{ben},0);
INSERT INTO "traces" VALUES('c8318f06e5c3',{ann},0);
INSERT INTO "traces" VALUES('c8318f06e5c3',0,0);
INSERT INTO "traces" VALUES('49e02d643f9c',{ann},0);
INSERT INTO "traces" VALUES('e1152f526323',{ben},0);
INSERT INTO "traces" VALUES('4b7b0fcd5030',{ann},0);
INSERT INTO "traces" VALUES('1b3968ca476a',{ann},0);
INSERT INTO "traces" VALUES('ec95973509d9',{ben},0);
INSERT INTO "traces" VALUES('8d6188bc2285',{ann},0);
INSERT INTO "traces" VALUES('8d6188bc2285',{ben},0);
INSERT INTO "traces" VALUES('78610e8fb790',{ann},0);
INSERT INTO "traces" VALUES('8b47bf93971d',{ann},0);
CREATE INDEX ix_games_guild_id ON games (guild_id);
CREATE INDEX ix_games_due_at ON games (due_at);
CREATE INDEX ix_games_pending ON games (pending);
CREATE INDEX ix_players_user_id ON players (user_id);
CREATE INDEX ix_results_guild_id ON results (guild_id);
CREATE INDEX ix_results_person ON results (user_id, guild_id);
CREATE INDEX ix_standings_user_id ON standings (user_id);
CREATE INDEX ix_traces_user_id ON traces (user_id);
CREATE INDEX ix_traces_held ON traces (held);
COMMIT;
