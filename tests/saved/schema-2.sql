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
INSERT INTO "games" VALUES('699f5d3011a2','codenames','channel:{teams}',1,{guild},{teams},6,0,0,NULL,{now},'{"version": 1, "options": {"mode": "teams", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": true, "aloud": false, "majority": false, "hints": false}, "state": {"cards": ["base", "bath", "volume", "ash", "puppet", "goal", "saucer", "beard", "trumpet", "grill", "shell", "sword", "wizard", "hatch", "peanut", "harp", "grape", "sole", "mars", "salmon", "wool", "claw", "flash", "menu", "cookie"], "key": ["neutral", "assassin", "blue", "blue", "neutral", "red", "red", "red", "neutral", "blue", "blue", "neutral", "blue", "red", "red", "neutral", "red", "blue", "neutral", "blue", "blue", "red", "red", "red", "neutral"], "first": "red", "rules": {"solo": false, "relaxed": true, "aloud": false}, "turns": [{"team": "red", "clue": {"word": "calendar", "count": 2, "targets": []}, "guesses": [5], "ending": null, "peeked": false, "remarks": []}], "stopped": false, "hints": []}, "players": [{"id": {ann}, "name": "Ann", "seat": "red-spymaster"}, {"id": {ben}, "name": "Ben", "seat": "red-guessers"}], "host_id": {ann}, "seen": {"{ann}": ["key"]}, "sides": {"{ann}": "red", "{ben}": "red"}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false}','{}','{"pages": {"board": {"id": 1456074443980800019, "digest": "d376086c98767d97", "cue": "", "lacks_reactions": false}, "controls": {"id": 1456074443980800021, "digest": "0f4effa72a59d297", "cue": "", "lacks_reactions": false}, "nudge": {"id": 1456074443980800026, "digest": "56fac5a9830890ce", "cue": "1", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": []}');
INSERT INTO "games" VALUES('a0dd7a5bb03b','codenames','channel:{solo}',1,{guild},{solo},2,1,0,NULL,{now},'{"version": 1, "options": {"mode": "solo", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": false, "aloud": false, "majority": false, "hints": null}, "state": {"cards": ["channel", "shield", "ticket", "cobra", "dust", "trap", "rattle", "potato", "sugar", "beaver", "squash", "boss", "motor", "raven", "elephant", "egg", "tennis", "gum", "bacon", "frame", "virus", "wig", "hat", "roll", "toe"], "key": ["assassin", "blue", "red", "blue", "blue", "blue", "red", "red", "blue", "blue", "blue", "neutral", "neutral", "blue", "neutral", "red", "neutral", "red", "blue", "neutral", "red", "red", "neutral", "red", "neutral"], "first": "blue", "rules": {"solo": true, "relaxed": false, "aloud": false}, "turns": [{"team": "blue", "clue": {"word": "avenger", "count": 2, "targets": [1, 13]}, "guesses": [], "ending": null, "peeked": false, "remarks": []}], "stopped": true, "hints": []}, "players": [{"id": {ann}, "name": "Ann", "seat": "blue-guessers"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "blue"}, "offers": {}, "tally": {}, "memory": {}, "notice": "Ann ended the game.", "cancelled": false}','{}','{"pages": {"board": {"id": 1456074443980800032, "digest": "b967d5aca697ef09", "cue": "", "lacks_reactions": false}, "controls": {"id": 1456074443980800034, "digest": "8fe6e06b8b4df0b4", "cue": "", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": ["over"]}');
INSERT INTO "games" VALUES('79be1a5e5a18','codenames','channel:{solo}',2,{guild},{solo},2,0,0,NULL,{now},'{"version": 1, "options": {"mode": "solo", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": false, "aloud": false, "majority": false, "hints": null}, "state": {"cards": ["scroll", "pitch", "acorn", "peacock", "stamp", "beard", "igloo", "flame", "floor", "chip", "ladder", "blanket", "canvas", "chapter", "barber", "squid", "balloon", "match", "kiss", "lime", "column", "fog", "pillow", "mirror", "cannon"], "key": ["red", "blue", "red", "neutral", "blue", "red", "red", "blue", "blue", "assassin", "blue", "blue", "neutral", "neutral", "neutral", "blue", "red", "red", "blue", "neutral", "neutral", "blue", "red", "red", "neutral"], "first": "blue", "rules": {"solo": true, "relaxed": false, "aloud": false}, "turns": [{"team": "blue", "clue": {"word": "stairs", "count": 2, "targets": [10, 8]}, "guesses": [1], "ending": null, "peeked": false, "remarks": []}], "stopped": false, "hints": []}, "players": [{"id": {ann}, "name": "Ann", "seat": "blue-guessers"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "blue"}, "offers": {}, "tally": {}, "memory": {"seen": ["channel", "shield", "ticket", "cobra", "dust", "trap", "rattle", "potato", "sugar", "beaver", "squash", "boss", "motor", "raven", "elephant", "egg", "tennis", "gum", "bacon", "frame", "virus", "wig", "hat", "roll", "toe"]}, "notice": "", "cancelled": false}','{}','{"pages": {"board": {"id": 1456074443980800041, "digest": "7e85800b11d3a190", "cue": "", "lacks_reactions": false}, "controls": {"id": 1456074443980800043, "digest": "eda8236c91ff6013", "cue": "", "lacks_reactions": false}, "nudge": {"id": 1456074443980800044, "digest": "9042e72f7dc9cfd2", "cue": "1", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": []}');
INSERT INTO "games" VALUES('2029f0ad9ae9','codenames','channel:{lobby}',1,{guild},{lobby},0,0,0,NULL,{now},'{"version": 1, "options": {"mode": "teams", "difficulty": "normal", "input": "buttons", "spymaster": "expected", "relaxed": false, "aloud": false, "majority": false, "hints": null}, "state": null, "players": [{"id": {ben}, "name": "Ben", "seat": "red-guessers"}], "host_id": {ben}, "seen": {}, "sides": {}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false}','{}','{"pages": {"lobby": {"id": 1456074443980800050, "digest": "746d8c8e7589ca9c", "cue": "", "lacks_reactions": false}}, "litter": [], "said": [], "turn": -1, "matters": []}');
INSERT INTO "games" VALUES('0e2804e7dcf5','ghost','channel:{ghost}',1,{guild},{ghost},2,0,0,NULL,{now},'{"version": 1, "options": {"mode": "solo", "level": "normal", "variant": "classic", "calls": "auto", "lives": 2, "min_length": 4, "ais": ["seat2"], "playing": ["seat1", "seat2"]}, "state": {"seats": ["seat1", "seat2"], "rules": {"both_ends": false, "manual_calls": false, "lives": 2, "min_length": 4}, "starter": "seat1", "rounds": [], "fragment": "sq", "last": "seat2", "last_in_front": false, "challenger": null, "offered": null, "step": 2, "assisted": false, "stopped": false}, "players": [{"id": {ann}, "name": "Ann", "seat": "seat1"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "seat1"}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false}','{}','{"pages": {"fragment": {"id": 1456074443980800057, "digest": "a9641c0e4246cb49", "cue": "2", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 2, "matters": []}');
INSERT INTO "games" VALUES('3e969c3ee7b7','connections','channel:{connections}',1,{guild},{connections},1,0,0,NULL,{now},'{"version": 1, "options": {"today": "2026-01-01", "title": "Connections", "puzzle": null, "author": null, "race": false, "daily": false}, "state": {"puzzle": {"id": "", "date": null, "groups": [{"name": "PUSH", "level": 0, "words": ["NUDGE", "PRESS", "PROD", "THRUST"]}, {"name": "PARTS OF A COMPUTER", "level": 1, "words": ["CHIP", "DRIVE", "MEMORY", "MONITOR"]}, {"name": "THINGS WITH HORNS", "level": 2, "words": ["BULL", "CAR", "ORCHESTRA", "RAM"]}, {"name": "BODY PARTS PLUS A LETTER", "level": 3, "words": ["CHAIN", "CHAIR", "NOISE", "SHIP"]}]}, "order": ["NOISE", "CHAIN", "CHAIR", "SHIP", "PROD", "BULL", "DRIVE", "MONITOR", "MEMORY", "ORCHESTRA", "NUDGE", "PRESS", "THRUST", "CAR", "CHIP", "RAM"], "players": {"guesses": [{"words": ["NUDGE", "PRESS", "PROD", "THRUST"], "result": "correct", "level": 0}]}, "solver": null, "hints": [], "stopped": false}, "players": [{"id": {ann}, "name": "Ann", "seat": "players"}], "host_id": {ann}, "seen": {}, "sides": {"{ann}": "players"}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false}','{}','{"pages": {"board": {"id": 1456074443980800061, "digest": "85219adb1a01b84a", "cue": "", "lacks_reactions": false}, "tiles": {"id": 1456074443980800063, "digest": "188946ffbdddeed6", "cue": "", "lacks_reactions": false}}, "litter": [], "said": [], "turn": 1, "matters": []}');
INSERT INTO "games" VALUES('435c31779b9c','connections','daily:{ben}:2026-01-01',1,{guild},{connections},0,0,0,NULL,{now},'{"version": 1, "options": {"today": "2026-01-01", "title": "Parlour #1", "puzzle": {"id": "1", "date": "2026-01-01", "groups": [{"name": "MOST IMPORTANT", "level": 0, "words": ["CENTRAL", "MAJOR", "PRIME", "PRINCIPAL"]}, {"name": "NEWSROOM TERMS", "level": 1, "words": ["BEAT", "COLUMN", "COPY", "SOURCE"]}, {"name": "THINGS YOU CAN BLOW", "level": 2, "words": ["BUBBLE", "GLASS", "NOSE", "TRUMPET"]}, {"name": "___ HOLE", "level": 3, "words": ["KEY", "MAN", "PIGEON", "SINK"]}]}, "author": null, "race": false, "daily": true}, "state": {"puzzle": {"id": "1", "date": "2026-01-01", "groups": [{"name": "MOST IMPORTANT", "level": 0, "words": ["CENTRAL", "MAJOR", "PRIME", "PRINCIPAL"]}, {"name": "NEWSROOM TERMS", "level": 1, "words": ["BEAT", "COLUMN", "COPY", "SOURCE"]}, {"name": "THINGS YOU CAN BLOW", "level": 2, "words": ["BUBBLE", "GLASS", "NOSE", "TRUMPET"]}, {"name": "___ HOLE", "level": 3, "words": ["KEY", "MAN", "PIGEON", "SINK"]}]}, "order": ["CENTRAL", "MAJOR", "GLASS", "TRUMPET", "SINK", "BUBBLE", "BEAT", "PRIME", "PIGEON", "MAN", "NOSE", "COPY", "COLUMN", "SOURCE", "PRINCIPAL", "KEY"], "players": {"guesses": []}, "solver": null, "hints": [], "stopped": false}, "players": [{"id": {ben}, "name": "Ben", "seat": "players"}], "host_id": {ben}, "seen": {}, "sides": {"{ben}": "players"}, "offers": {}, "tally": {}, "memory": {}, "notice": "", "cancelled": false}','{}','{"pages": {}, "litter": [], "said": [], "turn": 0, "matters": []}');
CREATE TABLE players (
	game_id VARCHAR NOT NULL, 
	user_id BIGINT NOT NULL, 
	seat VARCHAR NOT NULL, 
	result VARCHAR, 
	assisted BOOLEAN NOT NULL, 
	PRIMARY KEY (game_id, user_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "players" VALUES('699f5d3011a2',{ann},'red-spymaster',NULL,0);
INSERT INTO "players" VALUES('699f5d3011a2',{ben},'red-guessers',NULL,0);
INSERT INTO "players" VALUES('a0dd7a5bb03b',{ann},'blue-guessers','abandoned',0);
INSERT INTO "players" VALUES('79be1a5e5a18',{ann},'blue-guessers',NULL,0);
INSERT INTO "players" VALUES('2029f0ad9ae9',{ben},'red-guessers',NULL,0);
INSERT INTO "players" VALUES('0e2804e7dcf5',{ann},'seat1',NULL,0);
INSERT INTO "players" VALUES('3e969c3ee7b7',{ann},'players',NULL,0);
INSERT INTO "players" VALUES('435c31779b9c',{ben},'players',NULL,0);
CREATE TABLE schema_version (
	version INTEGER NOT NULL
);
INSERT INTO "schema_version" VALUES(2);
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
CREATE INDEX ix_games_pending ON games (pending);
CREATE INDEX ix_games_guild_id ON games (guild_id);
CREATE INDEX ix_games_due_at ON games (due_at);
CREATE INDEX ix_players_user_id ON players (user_id);
COMMIT;
