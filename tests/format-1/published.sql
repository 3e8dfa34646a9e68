-- The published copy of ledger.sql, with synthetic data. Never edit or regenerate it: every release must open it.
-- Each chunk is a Zstandard frame of one uncompressed block, so that it can be read here.
PRAGMA application_id = 1515147073;
PRAGMA user_version = 1;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO _sqlite_migrations VALUES (1, 'zooaudit', 'format_1', '');
CREATE TABLE blobs (id TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO blobs VALUES ('0084bd2e53558f37eebb1e042ad37e8123be26e0cc19c2e2daf63b7acd3a3966', 437);
INSERT INTO blobs VALUES ('0464075a37d36cac8b7ad5651ef4015440654d698072ccf70a08186970607b4c', 18);
INSERT INTO blobs VALUES ('1b8b65f4eddc340889549c34bc1f570e2c1f03d274fe0c71f6f61ea5e298da2e', 18);
INSERT INTO blobs VALUES ('325fd8e7e34d0ba34753646496a2348ca9ceb05f4d8c0f48155481fef9844f26', 67);
INSERT INTO blobs VALUES ('5942173aab1fbca4ddfee625543b9c8589f46fd76124cbed5707be571a7b2a6f', 12);
INSERT INTO blobs VALUES ('5d13f978c4c93f3e82184bf2091f8ef7d37fdee90d14c745c83e1fc0480110f8', 18);
INSERT INTO blobs VALUES ('6179ef9fd282a27163e50dff3d8b6b79867f2737fefe3ae7d50fdd4eb615604e', 91);
INSERT INTO blobs VALUES ('627261261c82d7c3d1c5397ff55deaa78799323abbea73a61fa3b108beb79e68', 238);
INSERT INTO blobs VALUES ('7156258004ad9bc3bfb3fe79202cbbae0cc53b769c55b5a9c75d1fdeaabd9115', 197);
INSERT INTO blobs VALUES ('71b95b9c4014dddf5d576390b4f7203acf3b9baff94b5944d275dcad83ec9f0a', 360);
INSERT INTO blobs VALUES ('8066d9692a25c3e62a1fdfa2f89a0f1d4c049c84249dd46e2478de245d50e8b0', 18);
INSERT INTO blobs VALUES ('91bf7c344dd7bc91d75b626f863715ce20386e79cc119d8bd6bcaf620f522b4b', 56);
INSERT INTO blobs VALUES ('970e6e807070e5772db099e6a9a74f771c4f92a4b1cb46e8df3e31ad5c3ea3cf', 438);
INSERT INTO blobs VALUES ('a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 47);
INSERT INTO blobs VALUES ('bbc9416d07cbc66f3695bc455e9b8241a37af6ac91c9d65f49216c88fb54c0af', 194);
INSERT INTO blobs VALUES ('bfff7373a6c6aab66c7e29508f0ac73feb25671428e7ef84a40d7be8448fbb43', 58);
INSERT INTO blobs VALUES ('d0942a56dccbeba4007167555956c4efc90044cc38b86b9d601910d53e6087c2', 9);
INSERT INTO blobs VALUES ('e0260f5053d9a7b026386483a18923d221a0de09dc3fa0a528d8fc606a2b54af', 14);
INSERT INTO blobs VALUES ('e16e121b1e2fec42778619b14818f30a9817b050d0d7bf96df9a3b57f5cd9177', 18);
INSERT INTO blobs VALUES ('e5a3c53fd985b347459a6433ad6d38b278e6303e627eeddf00bbc64e316952b9', 83);
INSERT INTO blobs VALUES ('eb288a8243e76f4db10690187da2f9e510f16560841d1fc9a9250aa7fad0dcf6', 17);
INSERT INTO blobs VALUES ('f8eaef82f8837a2583a19200e7d18ed658d50c5a2080ba20d27a256e306a81e3', 18);
INSERT INTO blobs VALUES ('fce24aab044affd7134daf9f43a1a443c30394b51e63fba3928e7eed2157c11a', 181);
INSERT INTO blobs VALUES ('fee5916cc60b662bef16b10b22271419b92fb1bf01d926b7f1555f24945bf7ab', 91);
CREATE TABLE chunks (blob TEXT NOT NULL REFERENCES blobs, position INTEGER NOT NULL, digest TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (blob, position));
INSERT INTO chunks VALUES ('0084bd2e53558f37eebb1e042ad37e8123be26e0cc19c2e2daf63b7acd3a3966', 0, '04484c583575291b8430523dc606faae02fb99dd7f8dac9e3970727bb14062bd', CAST(x'28b52ffd0050a90d00' ||
'{"answer":"{\"adults\":1,\"chicks\":0}","explanation":"adults: 1 for 0, error +1, outside tolerance; chicks: 0 for 0, exact","repeat":0,"score":"0","status":"valid","subject":"007"}
{"answer":"null","explanation":"error","repeat":0,"score":"0","status":"failed","subject":"c"}
{"answer":"{\"adults\":3,\"chicks\":1}","explanation":"adults: 3 for 3, exact; chicks: 1 for 1, exact","repeat":0,"score":"1","status":"valid","subject":"é1"}
' AS BLOB));
INSERT INTO chunks VALUES ('0464075a37d36cac8b7ad5651ef4015440654d698072ccf70a08186970607b4c', 0, 'b7bc7bc67711b498e1bbde656b92bbb77dc6f7008f6fedc787dcb2a9810f9152', CAST(x'28b52ffd0050910000' ||
'1	1	1
3	4	2
1	2	3
' AS BLOB));
INSERT INTO chunks VALUES ('1b8b65f4eddc340889549c34bc1f570e2c1f03d274fe0c71f6f61ea5e298da2e', 0, '56d043acf6f8116ab55c58fdbb13c9c9a9a3b2d66473b4cab5ca25015ad910ed', CAST(x'28b52ffd0050910000' ||
'0	1	1
0	1	1
1	1	1
' AS BLOB));
INSERT INTO chunks VALUES ('325fd8e7e34d0ba34753646496a2348ca9ceb05f4d8c0f48155481fef9844f26', 0, 'dc01b58cb1d3520681b9c1b5e4eedc5efbac7c8ce4299ed4729b71cdbd8cde77', CAST(x'28b52ffd0050190200' ||
'{"dropped":[],"groups":["0","5","3"],"images":null,"unselected":[]}' AS BLOB));
INSERT INTO chunks VALUES ('5942173aab1fbca4ddfee625543b9c8589f46fd76124cbed5707be571a7b2a6f', 0, 'e5ddf6afb0786f326f58cc3116b8ca00090e10a93f955e8fd3d8fe4e7cf6479c', CAST(x'28b52ffd0050610000' ||
'5	6	1
1	2	1
' AS BLOB));
INSERT INTO chunks VALUES ('5d13f978c4c93f3e82184bf2091f8ef7d37fdee90d14c745c83e1fc0480110f8', 0, 'e64098e310892c445e8a6db7fa41b048b36b65a3ad414d5d14a7a5f6a43bb49f', CAST(x'28b52ffd0050910000' ||
'1	2	1
1	2	1
1	1	1
' AS BLOB));
INSERT INTO chunks VALUES ('6179ef9fd282a27163e50dff3d8b6b79867f2737fefe3ae7d50fdd4eb615604e', 0, 'cb5a97a8c418f3d8e2655c35b5704a0ed5dd1d5a60ca3bcff342dea1a67e42c2', CAST(x'28b52ffd0050d90200' ||
'{"adults":0,"chicks":0}
{"adults":3,"chicks":1}
{"adults":5,"chicks":2}

0	0	1
1	2	1
2	1	1
' AS BLOB));
INSERT INTO chunks VALUES ('627261261c82d7c3d1c5397ff55deaa78799323abbea73a61fa3b108beb79e68', 0, 'fc9720e640e4a627afa146a2524fbe255a47cc586c668d2f9aa3070ce0bc40a3', CAST(x'28b52ffd0050710700' ||
'{"content":"I see {\"adults\": 1, \"chicks\": 0}","form":"text","repeat":0,"subject":"007"}
{"content":"error","form":"failed","repeat":0,"subject":"c"}
{"content":"{\"adults\":3,\"chicks\":1}","form":"answer","repeat":0,"subject":"é1"}
' AS BLOB));
INSERT INTO chunks VALUES ('7156258004ad9bc3bfb3fe79202cbbae0cc53b769c55b5a9c75d1fdeaabd9115', 0, '7752756c08de965c58deb66046a1473fc5a4c06452d73f2173aa66bf116232fa', CAST(x'28b52ffd0050290600' ||
'{"green":{"category":"dot","marks":[[1,2],[6.1,0]]},"magenta":{"category":"none","marks":[]}}
{"green":{"category":"dot","marks":[[9,0]]},"magenta":{"category":"dot","marks":[[0,0]]}}

0	0	1
1	1	1
' AS BLOB));
INSERT INTO chunks VALUES ('71b95b9c4014dddf5d576390b4f7203acf3b9baff94b5944d275dcad83ec9f0a', 0, '4a06ab77e8047886760ac3bd96539122df8ec135133ad48848893ac327f86a14', CAST(x'28b52ffd0050410b00' ||
'{"answer":"null","explanation":"no reply","repeat":0,"score":"0","status":"missing","subject":"007"}
{"answer":"{\"adults\":5,\"chicks\":2}","explanation":"adults: 5 for 5, exact; chicks: 2 for 2, exact","repeat":0,"score":"1","status":"valid","subject":"c"}
{"answer":"null","explanation":"no reply","repeat":0,"score":"0","status":"missing","subject":"é1"}
' AS BLOB));
INSERT INTO chunks VALUES ('8066d9692a25c3e62a1fdfa2f89a0f1d4c049c84249dd46e2478de245d50e8b0', 0, 'a60a4b444771e0a2cce3a2b08450e591bfc9591d5c09e2e820043c106b64a75b', CAST(x'28b52ffd0050910000' ||
'0	1	1
1	1	1
0	1	1
' AS BLOB));
INSERT INTO chunks VALUES ('91bf7c344dd7bc91d75b626f863715ce20386e79cc119d8bd6bcaf620f522b4b', 0, '488ee60864f2cc913c13a75c94d133fa7899981a8bad42715007f1db8c79cb9a', CAST(x'28b52ffd0050c10100' ||
'def score(reference, answer, credit):
    return credit
' AS BLOB));
INSERT INTO chunks VALUES ('970e6e807070e5772db099e6a9a74f771c4f92a4b1cb46e8df3e31ad5c3ea3cf', 0, 'ae08567cee43aabf546a6918a798f695d66e997ea6119e5c70926cd3b28de81b', CAST(x'28b52ffd0050b10d00' ||
'{"answer":"{\"adults\":1,\"chicks\":0}","explanation":"adults: 1 for 0, error +1, within tolerance; chicks: 0 for 0, exact","repeat":0,"score":"1/2","status":"valid","subject":"007"}
{"answer":"null","explanation":"error","repeat":0,"score":"0","status":"failed","subject":"c"}
{"answer":"{\"adults\":3,\"chicks\":1}","explanation":"adults: 3 for 3, exact; chicks: 1 for 1, exact","repeat":0,"score":"1","status":"valid","subject":"é1"}
' AS BLOB));
INSERT INTO chunks VALUES ('a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 0, '80828dd51dc7c8a583266739dfd21909fdf7b28227d6c1f6c20efdbffbdbdde6', CAST(x'28b52ffd0050790100' ||
'# A stand-in for the scoring code of the time.
' AS BLOB));
INSERT INTO chunks VALUES ('bbc9416d07cbc66f3695bc455e9b8241a37af6ac91c9d65f49216c88fb54c0af', 0, 'ccf13d304ca53ca14a780671ea1308fc5ea53a3cfbc7494f813b0440d05efdd9', CAST(x'28b52ffd0050110600' ||
'{"green":{"category":"dot","marks":[[16.1,0]]},"magenta":{"category":"none","marks":[]}}
{"green":{"category":"dot","marks":[[50,50]]},"magenta":{"category":"dot","marks":[[3,4]]}}

0	0	1
1	1	1
' AS BLOB));
INSERT INTO chunks VALUES ('bfff7373a6c6aab66c7e29508f0ac73feb25671428e7ef84a40d7be8448fbb43', 0, '7637bf91ca0de66fc3d30e543a8a3bf94e20a6c3d21a498cd4cf2f6ed216a564', CAST(x'28b52ffd0050d10100' ||
'{"dropped":[],"groups":null,"images":null,"unselected":[]}' AS BLOB));
INSERT INTO chunks VALUES ('d0942a56dccbeba4007167555956c4efc90044cc38b86b9d601910d53e6087c2', 0, '6e5fddf7680e5b3d671de541747f3757243d28e99983292f0a7294b4c7736ef6', CAST(x'28b52ffd0050490000' ||
'["1","2"]' AS BLOB));
INSERT INTO chunks VALUES ('e0260f5053d9a7b026386483a18923d221a0de09dc3fa0a528d8fc606a2b54af', 0, '810875fb7e4fe80e12aa913d564fd15c63e47de1514310e73b513dbcac9c311e', CAST(x'28b52ffd0050710000' ||
'1	10	1
1	10	1
' AS BLOB));
INSERT INTO chunks VALUES ('e16e121b1e2fec42778619b14818f30a9817b050d0d7bf96df9a3b57f5cd9177', 0, 'eb334c71beeaaf91280763d0bdf4279aa7053981deafc0445b2f3691eb7445df', CAST(x'28b52ffd0050910000' ||
'1	2	1
0	1	1
1	1	1
' AS BLOB));
INSERT INTO chunks VALUES ('e5a3c53fd985b347459a6433ad6d38b278e6303e627eeddf00bbc64e316952b9', 0, 'a1ebe33d40394e737612a31e6495bb82118d4395f548f87766e88c6e2acb6010', CAST(x'28b52ffd0050990200' ||
'{"content":"{\"adults\":5,\"chicks\":2}","form":"answer","repeat":0,"subject":"c"}
' AS BLOB));
INSERT INTO chunks VALUES ('eb288a8243e76f4db10690187da2f9e510f16560841d1fc9a9250aa7fad0dcf6', 0, '5ee994ed525b932cc75c36f355b1f330fc7752d157a3b0a3373c6747e6809de6', CAST(x'28b52ffd0050890000' ||
'["é1","007","c"]' AS BLOB));
INSERT INTO chunks VALUES ('f8eaef82f8837a2583a19200e7d18ed658d50c5a2080ba20d27a256e306a81e3', 0, '7178c829aabac14e25e7b6d98f85e168c3f3cff87fb72d65f1fc767454a38e1c', CAST(x'28b52ffd0050910000' ||
'1	1	1
1	2	2
1	3	3
' AS BLOB));
INSERT INTO chunks VALUES ('fce24aab044affd7134daf9f43a1a443c30394b51e63fba3928e7eed2157c11a', 0, '9750ea22f8a90c05cd8517f1c093fbf143adf6aea3fb87e69acc7405c4d4a5a0', CAST(x'28b52ffd0050a90500' ||
'{"adults":0,"chicks":0}
{"adults":3,"chicks":1}
{"adults":3,"chicks":2}
{"adults":4,"chicks":2}
{"adults":5,"chicks":2}
{"adults":9,"chicks":1}

0	0	1
1	3	1
1	4	1
2	1	1
2	2	1
2	5	1
' AS BLOB));
INSERT INTO chunks VALUES ('fee5916cc60b662bef16b10b22271419b92fb1bf01d926b7f1555f24945bf7ab', 0, 'ed98ff3ad9613e44f0cc5839f6b8dc18b4a15d9b27ab0558ca223062e29018d5', CAST(x'28b52ffd0050d90200' ||
'{"adults":1,"chicks":0}
{"adults":3,"chicks":1}
{"adults":5,"chicks":3}

0	0	1
1	2	1
2	1	1
' AS BLOB));
CREATE TABLE records (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO records VALUES ('0b8aedfd9818ab158810b6f308ae7705a6e620d62244688064cbeaabb0f1445a', '{"campaign":"spots","code":"a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de","cohort":"71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb","exact":{"average_volunteer":"1/10","majority_volunteer":"1/10","permutation":"1/10"},"exact_match":{"average_volunteer":"0","majority_volunteer":"0","permutation":"0"},"kind":"baselines","means":{"average_volunteer":"e0260f5053d9a7b026386483a18923d221a0de09dc3fa0a528d8fc606a2b54af","majority_volunteer":"e0260f5053d9a7b026386483a18923d221a0de09dc3fa0a528d8fc606a2b54af"},"rule":"de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a"}');
INSERT INTO records VALUES ('0dbdfd847b8274970c7109e59affe3fa1b61971abc26b644d19af184b8c8e66e', '{"caveats":[],"claims":[],"cohort":"93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c","cohort_note":"","consensus_label":"Published aggregate","kind":"campaign","manifest":"f3cd46c35b8bd72fc1918cb8f501c6af7e44aa88017438bd70d1648000efa0fe","name":"birds","origin":"expert","rules":["b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c"],"sources":["0cf94b97b07f5879586be740c3f307c1a2917b8a57924a6393571d2937a9f987","1226340c76c46713912ef914aca4514373f52dd4a9581a55e11c2d6a38f9f9cd","5144765bf7f28e8dfc6a4f179bd9578f50ead65e706f87ad6e9b7e8db195a528"],"synthetic":true,"title":"birds"}');
INSERT INTO records VALUES ('12962b1b6e9df3d0005bd92f6b3cf9952202fbd25f35dd5cf33cee097f2ab528', '{"kind":"retraction","reason":"The wrong file","record":"4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1"}');
INSERT INTO records VALUES ('1ff206588d809800313c69fcf32c6e7be36dc531b5949de06655ea0498943abc', '{"answers":{"failed":0,"invalid":0,"missing":2,"valid":1},"campaign":"birds","code":"a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de","cohort":"93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c","exact":"1/3","exact_match":"1/3","kind":"scores","means":"8066d9692a25c3e62a1fdfa2f89a0f1d4c049c84249dd46e2478de245d50e8b0","rule":"8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810","run":"e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87","traces":"71b95b9c4014dddf5d576390b4f7203acf3b9baff94b5944d275dcad83ec9f0a"}');
INSERT INTO records VALUES ('2583a40f94dd09df58e65f5675c069b9ed4d4da16368b82f63236d41d92cd728', '{"archive":"4c06d713702138af2d86cfa6b90a9c9503c30e29c9cf0d8c4e320164b41a1d1b","campaign":"birds","kind":"check","reason":"the same bytes","run":"f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd","verdict":"identical"}');
INSERT INTO records VALUES ('3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1', '{"caveats":[],"claims":[],"cohort":"71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb","cohort_note":"","consensus_label":"Majority volunteer","kind":"campaign","manifest":"d2f77b5c0d22980dd9a3403e2bf96b67ce897505b22208e40f173aa8737c8b65","name":"spots","origin":"volunteers","rules":["de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a","b1e96b67aead2d1bb450ce4c997f0b2ec8689f1b9918f0aa1808799691334645"],"sources":["49b1ddb0a8afb1e4c91845ab4781e205f236cc7c2768105da3e3a1ac1e81fe39","72d369e76ab324f775f9b2b9b6a86d105d9b99ed43773b62ae53c94b3bf97771","7522b0ee1c4601895289aff11cf50206c7955bf4d58a16e4f673a03e41ee68d3"],"synthetic":true,"title":"spots"}');
INSERT INTO records VALUES ('34be8074677e52103f6e5f29c7f374fd0814bf5ca85eaa44fa69df563e3422a7', '{"answers":{"failed":1,"invalid":0,"missing":0,"valid":2},"campaign":"birds","code":"a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de","cohort":"93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c","exact":"1/3","exact_match":"1/3","kind":"scores","means":"1b8b65f4eddc340889549c34bc1f570e2c1f03d274fe0c71f6f61ea5e298da2e","rule":"b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c","run":"f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd","traces":"0084bd2e53558f37eebb1e042ad37e8123be26e0cc19c2e2daf63b7acd3a3966"}');
INSERT INTO records VALUES ('39265e8db26957960183d61e4cdff81269e8a3c10787affa0e3988bb8a2c87fb', '{"archive":"f6e088edf49860c50f09d5233833414bd9ac0133618013c1caeb02bef8f601ac","campaign":"birds","kind":"check","reason":"the same bytes","run":"e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87","verdict":"identical"}');
INSERT INTO records VALUES ('4c06d713702138af2d86cfa6b90a9c9503c30e29c9cf0d8c4e320164b41a1d1b', '{"date":"2026-10-15","file":null,"kind":"archive","manifest":"64452920c8f6488f4a3edbd5c8a413f78e9e1eb65d6deeb186e39387233d0792","members":1,"name":"folder"}');
INSERT INTO records VALUES ('4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1', '{"attachments":[],"campaign":"birds","date":"2026-10-01","files":["844c83098d174d57818d52d45c759ed0875d4759e73d4675d5d75f550a485f69"],"format":"native","kind":"run","manifest":"1a613cbbc2fffa42ec5ed085ea6c619a9a7f2ec913e912cbf9d3cbd31df12af6","model":"m","name":"mistake","read_with":null,"replies":"e90e309ce24d63a87682f66bf158fd15bc4611bd1f4990c5b7356c2fde8e2016","settings":[]}');
INSERT INTO records VALUES ('51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151', '{"caveats":[],"claims":[{"figure":"average_volunteer","rule":null,"source":"","value":"75%"}],"cohort":"93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c","cohort_note":"","consensus_label":"Published aggregate","kind":"campaign","manifest":"32cdeefb3f0a0f45c55ac5815c614c1701f2d6b2a337709caee65e4f49173ece","name":"birds","origin":"expert","rules":["b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c","8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810"],"sources":["0cf94b97b07f5879586be740c3f307c1a2917b8a57924a6393571d2937a9f987","5144765bf7f28e8dfc6a4f179bd9578f50ead65e706f87ad6e9b7e8db195a528","9ce354505a2d794a976920c5b4265422983d9813ebc1c3bc7546220598993b3d"],"synthetic":true,"title":"birds"}');
INSERT INTO records VALUES ('5bb621a24846181e006500332936ba06b457618dfc2449e3e2eb820c996e3470', '{"answers":{"failed":1,"invalid":0,"missing":0,"valid":2},"campaign":"birds","code":"a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de","cohort":"93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c","exact":"1/2","exact_match":"1/3","kind":"scores","means":"e16e121b1e2fec42778619b14818f30a9817b050d0d7bf96df9a3b57f5cd9177","rule":"8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810","run":"f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd","traces":"970e6e807070e5772db099e6a9a74f771c4f92a4b1cb46e8df3e31ad5c3ea3cf"}');
INSERT INTO records VALUES ('6afcfc2995fab33eda44a954d83b9614a9a0633b7e62f7c9b460aa55128612aa', '{"campaign":"birds","code":"a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de","cohort":"93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c","exact":{"average_volunteer":"3/4","majority_volunteer":"2/3","permutation":"1/3"},"exact_match":{"average_volunteer":"11/18","majority_volunteer":"1/3","permutation":"1/3"},"kind":"baselines","means":{"average_volunteer":"0464075a37d36cac8b7ad5651ef4015440654d698072ccf70a08186970607b4c","majority_volunteer":"5d13f978c4c93f3e82184bf2091f8ef7d37fdee90d14c745c83e1fc0480110f8"},"rule":"8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810"}');
INSERT INTO records VALUES ('71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', '{"campaign":"spots","channels":["green","magenta"],"consensus":"majority","details":"bfff7373a6c6aab66c7e29508f0ac73feb25671428e7ef84a40d7be8448fbb43","dropped":0,"excluded":{"incomplete":0,"outside_cohort":0,"repeated":0,"unpaired":0},"fields":["category","marks"],"items":2,"kind":"cohort","kinds":["category","marks"],"pool":2,"references":"7156258004ad9bc3bfb3fe79202cbbae0cc53b769c55b5a9c75d1fdeaabd9115","responses":"bbc9416d07cbc66f3695bc455e9b8241a37af6ac91c9d65f49216c88fb54c0af","seed":null,"size":2,"subjects":"d0942a56dccbeba4007167555956c4efc90044cc38b86b9d601910d53e6087c2","unlisted_labels":[]}');
INSERT INTO records VALUES ('7d93830af1a6cb845fa578670ac96059a3d8085336d45680328a6a23ddc0dbd5', '{"caveats":[],"claims":[],"cohort":"71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb","cohort_note":"","consensus_label":"Majority volunteer","kind":"campaign","manifest":"bbff7d8afb69d56b492c6bd724349b1b124a16db5f512ff86b77864a00496a1b","name":"spots","origin":"volunteers","rules":["de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a"],"sources":["323f248a6dbcd3c338dfccd4f5349de161e055b1d980a22413f477d127f4930b","49b1ddb0a8afb1e4c91845ab4781e205f236cc7c2768105da3e3a1ac1e81fe39","7522b0ee1c4601895289aff11cf50206c7955bf4d58a16e4f673a03e41ee68d3"],"synthetic":true,"title":"spots"}');
INSERT INTO records VALUES ('8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810', '{"campaign":"birds","date":"2026-10-04","function":null,"kind":"rule","name":"lenient","note":"","parameters":"{\"partial_credit\":0.5,\"tolerance\":1}","scorer":"counts","source":null}');
INSERT INTO records VALUES ('93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', '{"campaign":"birds","channels":[],"consensus":"fee5916cc60b662bef16b10b22271419b92fb1bf01d926b7f1555f24945bf7ab","details":"325fd8e7e34d0ba34753646496a2348ca9ceb05f4d8c0f48155481fef9844f26","dropped":0,"excluded":{"incomplete":0,"outside_cohort":0,"repeated":0,"unpaired":0},"fields":["adults","chicks"],"items":6,"kind":"cohort","kinds":["count","count"],"pool":3,"references":"6179ef9fd282a27163e50dff3d8b6b79867f2737fefe3ae7d50fdd4eb615604e","responses":"fce24aab044affd7134daf9f43a1a443c30394b51e63fba3928e7eed2157c11a","seed":null,"size":3,"subjects":"eb288a8243e76f4db10690187da2f9e510f16560841d1fc9a9250aa7fad0dcf6","unlisted_labels":[]}');
INSERT INTO records VALUES ('b1e96b67aead2d1bb450ce4c997f0b2ec8689f1b9918f0aa1808799691334645', '{"campaign":"spots","date":"2026-10-01","function":null,"kind":"rule","name":"near","note":"","parameters":"{\"tolerance\":10}","scorer":"geometry","source":null}');
INSERT INTO records VALUES ('b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c', '{"campaign":"birds","date":"2026-10-01","function":null,"kind":"rule","name":"exact","note":"","parameters":"{\"partial_credit\":0.5,\"tolerance\":0}","scorer":"counts","source":null}');
INSERT INTO records VALUES ('c90ba9fe67bd36941504ccf3dc6b108c5ed932966c97f3f77d2fbf4bd456c513', '{"answers":{"failed":0,"invalid":1,"missing":2,"valid":0},"campaign":"birds","code":"a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de","cohort":"93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c","exact":"0","exact_match":"0","kind":"scores","means":"56ffd41cfc1c536b9d962a79d7bd8bdcba8e5ce8f6e2720d4f5255f4462a5b20","rule":"b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c","run":"4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1","traces":"2fe2a071162098670530ac19f49d8c3a8e6cf2ca03a5658f1b74d20a7fb3044d"}');
INSERT INTO records VALUES ('c9f26dc5d193c520e465098d86b5cd1f803b5af0ca3a5e4410f1a648c681b39b', '{"answers":{"failed":0,"invalid":0,"missing":2,"valid":1},"campaign":"birds","code":"a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de","cohort":"93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c","exact":"1/3","exact_match":"1/3","kind":"scores","means":"8066d9692a25c3e62a1fdfa2f89a0f1d4c049c84249dd46e2478de245d50e8b0","rule":"b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c","run":"e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87","traces":"71b95b9c4014dddf5d576390b4f7203acf3b9baff94b5944d275dcad83ec9f0a"}');
INSERT INTO records VALUES ('de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a', '{"campaign":"spots","date":"2026-09-01","function":"score","kind":"rule","name":"flat","note":"","parameters":"{\"credit\":0.1}","scorer":"own","source":"91bf7c344dd7bc91d75b626f863715ce20386e79cc119d8bd6bcaf620f522b4b"}');
INSERT INTO records VALUES ('e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87', '{"attachments":[],"campaign":"birds","date":"2026-10-01","files":["1ac351a13450f1f85ae3a906c09dbb2a98b377e835027e65d4ef5a5029fdf3e0"],"format":"table","kind":"run","manifest":"3e99842b6ea58c152eb37f2bd3fc75c61740db03cb0a68e022403625f9cfcaf2","model":"m","name":"table","read_with":[["adults","chicks"],[]],"replies":"e5a3c53fd985b347459a6433ad6d38b278e6303e627eeddf00bbc64e316952b9","settings":[]}');
INSERT INTO records VALUES ('ec8bd38421bea0786af5a48c948a88837cbd8e1efa23180b3e829543436f2511', '{"campaign":"birds","code":"a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de","cohort":"93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c","exact":{"average_volunteer":"11/18","majority_volunteer":"1/3","permutation":"1/3"},"exact_match":{"average_volunteer":"11/18","majority_volunteer":"1/3","permutation":"1/3"},"kind":"baselines","means":{"average_volunteer":"f8eaef82f8837a2583a19200e7d18ed658d50c5a2080ba20d27a256e306a81e3","majority_volunteer":"1b8b65f4eddc340889549c34bc1f570e2c1f03d274fe0c71f6f61ea5e298da2e"},"rule":"b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c"}');
INSERT INTO records VALUES ('ee64d15728c34e146331e5e5b8188e9e68b84acd79cd802a5a733b890009967e', '{"campaign":"spots","code":"a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de","cohort":"71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb","exact":{"average_volunteer":"2/3","majority_volunteer":"2/3","permutation":"2/3"},"exact_match":{"average_volunteer":"0","majority_volunteer":"0","permutation":"1/2"},"kind":"baselines","means":{"average_volunteer":"5942173aab1fbca4ddfee625543b9c8589f46fd76124cbed5707be571a7b2a6f","majority_volunteer":"5942173aab1fbca4ddfee625543b9c8589f46fd76124cbed5707be571a7b2a6f"},"rule":"b1e96b67aead2d1bb450ce4c997f0b2ec8689f1b9918f0aa1808799691334645"}');
INSERT INTO records VALUES ('f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd', '{"attachments":["610f619cf71b85d35bae7e864030aa87ed7c7999e37bb2de0a30a2bf9c99bf25"],"campaign":"birds","date":"2026-10-01","files":["b6d2bd44de6f5708af3e3acfca272f5baf35f7b92d952f0ca3ab13f0e0b4141b"],"format":"native","kind":"run","manifest":"d10e70d59987acc864172f06ab262a35b3cc1c71d512cd99716355f3c6cb6b3e","model":"m","name":"first","read_with":null,"replies":"627261261c82d7c3d1c5397ff55deaa78799323abbea73a61fa3b108beb79e68","settings":[["reasoning","low"]]}');
INSERT INTO records VALUES ('f6e088edf49860c50f09d5233833414bd9ac0133618013c1caeb02bef8f601ac', '{"date":"2026-10-16","file":"1ac351a13450f1f85ae3a906c09dbb2a98b377e835027e65d4ef5a5029fdf3e0","kind":"archive","manifest":"3f88852a0fbd2426955c850cd73d73a61a54420f2a710fdf9dfc98feb9feea54","members":1,"name":"file"}');
CREATE TABLE entries (position INTEGER PRIMARY KEY, id TEXT NOT NULL, previous TEXT, record TEXT NOT NULL REFERENCES records, time TEXT NOT NULL);
INSERT INTO entries VALUES (1, '292acc3c232c63baa08f545f0b41df6e512c02f64ca49a2903d29fcaa772db32', NULL, 'b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (2, '846328636a70df7e78a8b2eb76c7d82d10343a0c4f60ce139b8e5e4cd8e9a248', '292acc3c232c63baa08f545f0b41df6e512c02f64ca49a2903d29fcaa772db32', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (3, '983ba35c7a2b023adeb1ed51c49a1c88d69e4becf83780b372ad1be45c6874a9', '846328636a70df7e78a8b2eb76c7d82d10343a0c4f60ce139b8e5e4cd8e9a248', '0dbdfd847b8274970c7109e59affe3fa1b61971abc26b644d19af184b8c8e66e', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (4, 'f345ce78803141878aa1e809fc58ee5ef0fa0d3a305dd3113352d8060d93dfec', '983ba35c7a2b023adeb1ed51c49a1c88d69e4becf83780b372ad1be45c6874a9', 'ec8bd38421bea0786af5a48c948a88837cbd8e1efa23180b3e829543436f2511', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (5, '2509f7eeb80d4ef70e608498efb5611cffb6d3d0259e27e4746102b527e3c5f9', 'f345ce78803141878aa1e809fc58ee5ef0fa0d3a305dd3113352d8060d93dfec', 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (6, '26575f68fdd3b9efec6276f0511599cf76d740cc019a811859936d8b3813ff14', '2509f7eeb80d4ef70e608498efb5611cffb6d3d0259e27e4746102b527e3c5f9', '34be8074677e52103f6e5f29c7f374fd0814bf5ca85eaa44fa69df563e3422a7', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (7, '1f2747dbf989b5e9d55be842f45aed38bc3a6ef0b76fffd0af24f6d942e2ee2b', '26575f68fdd3b9efec6276f0511599cf76d740cc019a811859936d8b3813ff14', 'e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (8, 'b7f7b2b70b4c4d868ce049d70404e409db3918d5cc9c3b20dacf28d1bcb4cbe8', '1f2747dbf989b5e9d55be842f45aed38bc3a6ef0b76fffd0af24f6d942e2ee2b', 'c9f26dc5d193c520e465098d86b5cd1f803b5af0ca3a5e4410f1a648c681b39b', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (9, '3e435062b4626367178b96853114703b403045b1ed9624d1a00d8925125538df', 'b7f7b2b70b4c4d868ce049d70404e409db3918d5cc9c3b20dacf28d1bcb4cbe8', '4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (10, '96239329fc94a21b8ba1f65f3b18cc22d5cac4067daf4b1be8c311d70dd124e7', '3e435062b4626367178b96853114703b403045b1ed9624d1a00d8925125538df', 'c90ba9fe67bd36941504ccf3dc6b108c5ed932966c97f3f77d2fbf4bd456c513', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (11, '7b64a0961912bacdbb9278001d26f39593bd4f7a6a8337b31ad9d109646fe2dd', '96239329fc94a21b8ba1f65f3b18cc22d5cac4067daf4b1be8c311d70dd124e7', '12962b1b6e9df3d0005bd92f6b3cf9952202fbd25f35dd5cf33cee097f2ab528', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (12, 'ed31dde2c014ca7c8d2edfed811c1cabd217256775d01bfa527c13a54c6dc279', '7b64a0961912bacdbb9278001d26f39593bd4f7a6a8337b31ad9d109646fe2dd', '8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (13, '46007370ff74e97acf30d3751d1c9026298f980326f5cbaf7d55a559531d5fd7', 'ed31dde2c014ca7c8d2edfed811c1cabd217256775d01bfa527c13a54c6dc279', '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (14, 'f95a738316998bd15f6d1c226034e10fd1fc1e8598688c2204d5e1faf470fa3a', '46007370ff74e97acf30d3751d1c9026298f980326f5cbaf7d55a559531d5fd7', '6afcfc2995fab33eda44a954d83b9614a9a0633b7e62f7c9b460aa55128612aa', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (15, '05295fd73717a3e5978c5627ae9b12fb1d1cbd2a0b5bae5bfd05ce1da6b9b0e0', 'f95a738316998bd15f6d1c226034e10fd1fc1e8598688c2204d5e1faf470fa3a', '5bb621a24846181e006500332936ba06b457618dfc2449e3e2eb820c996e3470', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (16, '90c921584dec314647ec2b79cbc38c4ffde04dbcb023baf542e1b21559aac088', '05295fd73717a3e5978c5627ae9b12fb1d1cbd2a0b5bae5bfd05ce1da6b9b0e0', '1ff206588d809800313c69fcf32c6e7be36dc531b5949de06655ea0498943abc', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (17, 'f447305b564475a4baec4470e65ba237614f0183a4caa8b8057af6bdec5410f4', '90c921584dec314647ec2b79cbc38c4ffde04dbcb023baf542e1b21559aac088', '4c06d713702138af2d86cfa6b90a9c9503c30e29c9cf0d8c4e320164b41a1d1b', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (18, 'b84f2879a0fd1d9ae00ff4d36f232a81f9e5012dcd07e36b58c80dc46ea0858a', 'f447305b564475a4baec4470e65ba237614f0183a4caa8b8057af6bdec5410f4', '2583a40f94dd09df58e65f5675c069b9ed4d4da16368b82f63236d41d92cd728', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (19, 'b02f161d252cbe334b2e14a92cb240e5f9886d09dd1888a23b7761dd9c6eea8b', 'b84f2879a0fd1d9ae00ff4d36f232a81f9e5012dcd07e36b58c80dc46ea0858a', 'f6e088edf49860c50f09d5233833414bd9ac0133618013c1caeb02bef8f601ac', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (20, '22eec6b8c217145ae939d2a1477c1cb555d10e8bbb2fe7f28825d7eb87da381c', 'b02f161d252cbe334b2e14a92cb240e5f9886d09dd1888a23b7761dd9c6eea8b', '39265e8db26957960183d61e4cdff81269e8a3c10787affa0e3988bb8a2c87fb', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (21, '1ac38e51bf7018264a8b7d432d8fd4038be5f2539c624fe8326ebc61c2ccd1fe', '22eec6b8c217145ae939d2a1477c1cb555d10e8bbb2fe7f28825d7eb87da381c', 'de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (22, '30bdc44e237e0ddc5f82d24e9ecf7df207c6f344bcf0ef64512695f7b624e238', '1ac38e51bf7018264a8b7d432d8fd4038be5f2539c624fe8326ebc61c2ccd1fe', '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (23, '3a1793cfff2a26b27b29aad788154f3edb3d025cbe53bee79cd608e03318575d', '30bdc44e237e0ddc5f82d24e9ecf7df207c6f344bcf0ef64512695f7b624e238', '7d93830af1a6cb845fa578670ac96059a3d8085336d45680328a6a23ddc0dbd5', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (24, '4a7d0dd2295d4ccb28ac5ae6f5bdaaa5aa1d499dd34337bf4989319c9bf8e896', '3a1793cfff2a26b27b29aad788154f3edb3d025cbe53bee79cd608e03318575d', '0b8aedfd9818ab158810b6f308ae7705a6e620d62244688064cbeaabb0f1445a', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (25, '8f362d5cf653b0d528b412d2836da3fe49f020c10b7b308d2fa1b2d65aa605cf', '4a7d0dd2295d4ccb28ac5ae6f5bdaaa5aa1d499dd34337bf4989319c9bf8e896', 'b1e96b67aead2d1bb450ce4c997f0b2ec8689f1b9918f0aa1808799691334645', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (26, 'b2f63fd9cc4b97d3e2899c6fedbc7136b10c36ebf226347c420708f65907e1ef', '8f362d5cf653b0d528b412d2836da3fe49f020c10b7b308d2fa1b2d65aa605cf', '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1', '2027-01-02T14:02:13Z');
INSERT INTO entries VALUES (27, '7ab3bc15c3da1e1d37a278bf807f24531bdefc83c00a986f3f81db212a9d948b', 'b2f63fd9cc4b97d3e2899c6fedbc7136b10c36ebf226347c420708f65907e1ef', 'ee64d15728c34e146331e5e5b8188e9e68b84acd79cd802a5a733b890009967e', '2027-01-02T14:02:13Z');
CREATE TABLE publication (scope TEXT NOT NULL, layout INTEGER NOT NULL, seal TEXT NOT NULL);
INSERT INTO publication VALUES ('standard', 1, '542718ffdefdf176555201e03bbc7fca66822bb6a045a102f5bf92d511f4939d');
CREATE TABLE campaigns (name TEXT PRIMARY KEY, title TEXT, synthetic INTEGER, reference_origin TEXT, subjects INTEGER, items INTEGER, rule TEXT, scorer TEXT, parameters TEXT, tolerance INTEGER, partial_credit REAL, consensus TEXT, fingerprint TEXT, record TEXT REFERENCES records (id));
INSERT INTO campaigns VALUES ('birds', 'birds', 1, 'expert', 3, 6, 'lenient', 'counts', '{"partial_credit":0.5,"tolerance":1}', 1, 0.5, 'published', '4534a0df1aeaeee947acb559e17bb11451eb9b3d9f6e168b6691302069b13bf6', '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151');
INSERT INTO campaigns VALUES ('spots', 'spots', 1, 'volunteers', 2, 2, 'near', 'geometry', '{"tolerance":10}', 0, 0.0, 'majority', 'ec3ccb0a2cd1b5914541a3de02d2acec292d5eb6cd0dbac496443ff528df665b', '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1');
CREATE TABLE rules (id INTEGER PRIMARY KEY, campaign TEXT REFERENCES campaigns (name), name TEXT, date TEXT, in_force INTEGER, scorer TEXT, parameters TEXT, note TEXT, record TEXT REFERENCES records (id));
INSERT INTO rules VALUES (1, 'birds', 'exact', '2026-10-01', 0, 'counts', '{"partial_credit":0.5,"tolerance":0}', '', 'b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c');
INSERT INTO rules VALUES (2, 'birds', 'lenient', '2026-10-04', 1, 'counts', '{"partial_credit":0.5,"tolerance":1}', '', '8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810');
INSERT INTO rules VALUES (3, 'spots', 'flat', '2026-09-01', 0, 'own', '{"credit":0.1}', '', 'de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a');
INSERT INTO rules VALUES (4, 'spots', 'near', '2026-10-01', 1, 'geometry', '{"tolerance":10}', '', 'b1e96b67aead2d1bb450ce4c997f0b2ec8689f1b9918f0aa1808799691334645');
CREATE TABLE runs (id INTEGER PRIMARY KEY, campaign TEXT REFERENCES campaigns (name), name TEXT, model TEXT, date TEXT, settings TEXT, score REAL, valid INTEGER, invalid INTEGER, failed INTEGER, missing INTEGER, record TEXT REFERENCES records (id));
INSERT INTO runs VALUES (1, 'birds', 'first', 'm', '2026-10-01', '{"reasoning":"low"}', 0.5, 2, 0, 1, 0, 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd');
INSERT INTO runs VALUES (2, 'birds', 'table', 'm', '2026-10-01', '{}', 0.3333333333333333, 1, 0, 0, 2, 'e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87');
CREATE TABLE figures (id INTEGER PRIMARY KEY, campaign TEXT REFERENCES campaigns (name), figure TEXT, kind TEXT, value REAL, exact TEXT, exact_match TEXT);
INSERT INTO figures VALUES (1, 'birds', 'average_volunteer', 'baseline', 0.75, '3/4', '11/18');
INSERT INTO figures VALUES (2, 'birds', 'majority_volunteer', 'baseline', 0.6666666666666666, '2/3', '1/3');
INSERT INTO figures VALUES (3, 'birds', 'permutation', 'baseline', 0.3333333333333333, '1/3', '1/3');
INSERT INTO figures VALUES (4, 'birds', 'first', 'run', 0.5, '1/2', '1/3');
INSERT INTO figures VALUES (5, 'birds', 'table', 'run', 0.3333333333333333, '1/3', '1/3');
INSERT INTO figures VALUES (6, 'spots', 'average_volunteer', 'baseline', 0.6666666666666666, '2/3', '0');
INSERT INTO figures VALUES (7, 'spots', 'majority_volunteer', 'baseline', 0.6666666666666666, '2/3', '0');
INSERT INTO figures VALUES (8, 'spots', 'permutation', 'baseline', 0.6666666666666666, '2/3', '1/2');
CREATE TABLE subjects (id INTEGER PRIMARY KEY, campaign TEXT REFERENCES campaigns (name), position INTEGER, name TEXT, "group" TEXT, image TEXT, reference TEXT, items INTEGER, volunteer_score REAL, consensus_score REAL, model_score REAL, disagreement REAL);
INSERT INTO subjects VALUES (1, 'birds', 2, '007', '0', NULL, '{"adults":0,"chicks":0}', 1, 1.0, 0.5, 0.25, 0.75);
INSERT INTO subjects VALUES (2, 'birds', 3, 'c', '5', NULL, '{"adults":5,"chicks":2}', 2, 0.75, 0.5, 0.5, 0.25);
INSERT INTO subjects VALUES (3, 'birds', 1, 'é1', '3', NULL, '{"adults":3,"chicks":1}', 3, 0.5, 1.0, 0.5, 0.0);
INSERT INTO subjects VALUES (4, 'spots', 1, '1', NULL, NULL, '{"green":{"category":"dot","marks":[[1,2],[6.1,0]]},"magenta":{"category":"none","marks":[]}}', 1, 0.8333333333333334, 0.8333333333333334, NULL, 0.16666666666666663);
INSERT INTO subjects VALUES (5, 'spots', 2, '2', NULL, NULL, '{"green":{"category":"dot","marks":[[9,0]]},"magenta":{"category":"dot","marks":[[0,0]]}}', 1, 0.5, 0.5, NULL, 0.5);
CREATE TABLE responses (id INTEGER PRIMARY KEY, subject INTEGER REFERENCES subjects (id), source TEXT, answer TEXT, count INTEGER);
INSERT INTO responses VALUES (1, 1, 'volunteers', '{"adults":0,"chicks":0}', 1);
INSERT INTO responses VALUES (2, 2, 'volunteers', '{"adults":4,"chicks":2}', 1);
INSERT INTO responses VALUES (3, 2, 'volunteers', '{"adults":5,"chicks":2}', 1);
INSERT INTO responses VALUES (4, 3, 'volunteers', '{"adults":3,"chicks":1}', 1);
INSERT INTO responses VALUES (5, 3, 'volunteers', '{"adults":3,"chicks":2}', 1);
INSERT INTO responses VALUES (6, 3, 'volunteers', '{"adults":9,"chicks":1}', 1);
INSERT INTO responses VALUES (7, 1, 'consensus', '{"adults":1,"chicks":0}', 1);
INSERT INTO responses VALUES (8, 2, 'consensus', '{"adults":5,"chicks":3}', 1);
INSERT INTO responses VALUES (9, 3, 'consensus', '{"adults":3,"chicks":1}', 1);
INSERT INTO responses VALUES (10, 4, 'volunteers', '{"green":{"category":"dot","marks":[[16.1,0]]},"magenta":{"category":"none","marks":[]}}', 1);
INSERT INTO responses VALUES (11, 5, 'volunteers', '{"green":{"category":"dot","marks":[[50,50]]},"magenta":{"category":"dot","marks":[[3,4]]}}', 1);
CREATE TABLE answers (id INTEGER PRIMARY KEY, subject INTEGER REFERENCES subjects (id), run INTEGER REFERENCES runs (id), repeat INTEGER, status TEXT, answer TEXT, score REAL, exact TEXT, trace TEXT, reply TEXT);
INSERT INTO answers VALUES (1, 1, 1, 0, 'valid', '{"adults":1,"chicks":0}', 0.5, '1/2', 'adults: 1 for 0, error +1, within tolerance; chicks: 0 for 0, exact', 'I see {"adults": 1, "chicks": 0}');
INSERT INTO answers VALUES (2, 2, 1, 0, 'failed', 'null', 0.0, '0', 'error', NULL);
INSERT INTO answers VALUES (3, 3, 1, 0, 'valid', '{"adults":3,"chicks":1}', 1.0, '1', 'adults: 3 for 3, exact; chicks: 1 for 1, exact', '{"adults":3,"chicks":1}');
INSERT INTO answers VALUES (4, 1, 2, 0, 'missing', 'null', 0.0, '0', 'no reply', NULL);
INSERT INTO answers VALUES (5, 2, 2, 0, 'valid', '{"adults":5,"chicks":2}', 1.0, '1', 'adults: 5 for 5, exact; chicks: 2 for 2, exact', '{"adults":5,"chicks":2}');
INSERT INTO answers VALUES (6, 3, 2, 0, 'missing', 'null', 0.0, '0', 'no reply', NULL);
CREATE TABLE timeline (id INTEGER PRIMARY KEY, recorded_at TEXT, campaign TEXT REFERENCES campaigns (name), kind TEXT, name TEXT, date TEXT, withdrawn INTEGER, record TEXT REFERENCES records (id));
INSERT INTO timeline VALUES (1, '2027-01-02T14:02:13Z', 'birds', 'rule', 'exact', '2026-10-01', 0, 'b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c');
INSERT INTO timeline VALUES (2, '2027-01-02T14:02:13Z', 'birds', 'cohort', NULL, NULL, 0, '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c');
INSERT INTO timeline VALUES (3, '2027-01-02T14:02:13Z', 'birds', 'campaign', 'birds', NULL, 0, '0dbdfd847b8274970c7109e59affe3fa1b61971abc26b644d19af184b8c8e66e');
INSERT INTO timeline VALUES (4, '2027-01-02T14:02:13Z', 'birds', 'baselines', NULL, NULL, 0, 'ec8bd38421bea0786af5a48c948a88837cbd8e1efa23180b3e829543436f2511');
INSERT INTO timeline VALUES (5, '2027-01-02T14:02:13Z', 'birds', 'run', 'first', '2026-10-01', 0, 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd');
INSERT INTO timeline VALUES (6, '2027-01-02T14:02:13Z', 'birds', 'scores', NULL, NULL, 0, '34be8074677e52103f6e5f29c7f374fd0814bf5ca85eaa44fa69df563e3422a7');
INSERT INTO timeline VALUES (7, '2027-01-02T14:02:13Z', 'birds', 'run', 'table', '2026-10-01', 0, 'e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87');
INSERT INTO timeline VALUES (8, '2027-01-02T14:02:13Z', 'birds', 'scores', NULL, NULL, 0, 'c9f26dc5d193c520e465098d86b5cd1f803b5af0ca3a5e4410f1a648c681b39b');
INSERT INTO timeline VALUES (9, '2027-01-02T14:02:13Z', 'birds', 'run', 'mistake', '2026-10-01', 1, '4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1');
INSERT INTO timeline VALUES (10, '2027-01-02T14:02:13Z', 'birds', 'scores', NULL, NULL, 0, 'c90ba9fe67bd36941504ccf3dc6b108c5ed932966c97f3f77d2fbf4bd456c513');
INSERT INTO timeline VALUES (11, '2027-01-02T14:02:13Z', 'birds', 'retraction', NULL, NULL, 0, '12962b1b6e9df3d0005bd92f6b3cf9952202fbd25f35dd5cf33cee097f2ab528');
INSERT INTO timeline VALUES (12, '2027-01-02T14:02:13Z', 'birds', 'rule', 'lenient', '2026-10-04', 0, '8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810');
INSERT INTO timeline VALUES (13, '2027-01-02T14:02:13Z', 'birds', 'campaign', 'birds', NULL, 0, '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151');
INSERT INTO timeline VALUES (14, '2027-01-02T14:02:13Z', 'birds', 'baselines', NULL, NULL, 0, '6afcfc2995fab33eda44a954d83b9614a9a0633b7e62f7c9b460aa55128612aa');
INSERT INTO timeline VALUES (15, '2027-01-02T14:02:13Z', 'birds', 'scores', NULL, NULL, 0, '5bb621a24846181e006500332936ba06b457618dfc2449e3e2eb820c996e3470');
INSERT INTO timeline VALUES (16, '2027-01-02T14:02:13Z', 'birds', 'scores', NULL, NULL, 0, '1ff206588d809800313c69fcf32c6e7be36dc531b5949de06655ea0498943abc');
INSERT INTO timeline VALUES (17, '2027-01-02T14:02:13Z', NULL, 'archive', 'folder', '2026-10-15', 0, '4c06d713702138af2d86cfa6b90a9c9503c30e29c9cf0d8c4e320164b41a1d1b');
INSERT INTO timeline VALUES (18, '2027-01-02T14:02:13Z', 'birds', 'check', NULL, NULL, 0, '2583a40f94dd09df58e65f5675c069b9ed4d4da16368b82f63236d41d92cd728');
INSERT INTO timeline VALUES (19, '2027-01-02T14:02:13Z', NULL, 'archive', 'file', '2026-10-16', 0, 'f6e088edf49860c50f09d5233833414bd9ac0133618013c1caeb02bef8f601ac');
INSERT INTO timeline VALUES (20, '2027-01-02T14:02:13Z', 'birds', 'check', NULL, NULL, 0, '39265e8db26957960183d61e4cdff81269e8a3c10787affa0e3988bb8a2c87fb');
INSERT INTO timeline VALUES (21, '2027-01-02T14:02:13Z', 'spots', 'rule', 'flat', '2026-09-01', 0, 'de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a');
INSERT INTO timeline VALUES (22, '2027-01-02T14:02:13Z', 'spots', 'cohort', NULL, NULL, 0, '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb');
INSERT INTO timeline VALUES (23, '2027-01-02T14:02:13Z', 'spots', 'campaign', 'spots', NULL, 0, '7d93830af1a6cb845fa578670ac96059a3d8085336d45680328a6a23ddc0dbd5');
INSERT INTO timeline VALUES (24, '2027-01-02T14:02:13Z', 'spots', 'baselines', NULL, NULL, 0, '0b8aedfd9818ab158810b6f308ae7705a6e620d62244688064cbeaabb0f1445a');
INSERT INTO timeline VALUES (25, '2027-01-02T14:02:13Z', 'spots', 'rule', 'near', '2026-10-01', 0, 'b1e96b67aead2d1bb450ce4c997f0b2ec8689f1b9918f0aa1808799691334645');
INSERT INTO timeline VALUES (26, '2027-01-02T14:02:13Z', 'spots', 'campaign', 'spots', NULL, 0, '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1');
INSERT INTO timeline VALUES (27, '2027-01-02T14:02:13Z', 'spots', 'baselines', NULL, NULL, 0, 'ee64d15728c34e146331e5e5b8188e9e68b84acd79cd802a5a733b890009967e');
CREATE TABLE links (id INTEGER PRIMARY KEY, record TEXT REFERENCES records (id), role TEXT, target TEXT, availability TEXT);
INSERT INTO links VALUES (1, '0b8aedfd9818ab158810b6f308ae7705a6e620d62244688064cbeaabb0f1445a', 'cohort', '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', 'record');
INSERT INTO links VALUES (2, '0b8aedfd9818ab158810b6f308ae7705a6e620d62244688064cbeaabb0f1445a', 'rule', 'de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a', 'record');
INSERT INTO links VALUES (3, '0b8aedfd9818ab158810b6f308ae7705a6e620d62244688064cbeaabb0f1445a', 'code', 'a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 'included');
INSERT INTO links VALUES (4, '0b8aedfd9818ab158810b6f308ae7705a6e620d62244688064cbeaabb0f1445a', 'means', 'e0260f5053d9a7b026386483a18923d221a0de09dc3fa0a528d8fc606a2b54af', 'included');
INSERT INTO links VALUES (5, '0b8aedfd9818ab158810b6f308ae7705a6e620d62244688064cbeaabb0f1445a', 'means', 'e0260f5053d9a7b026386483a18923d221a0de09dc3fa0a528d8fc606a2b54af', 'included');
INSERT INTO links VALUES (6, '0dbdfd847b8274970c7109e59affe3fa1b61971abc26b644d19af184b8c8e66e', 'cohort', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'record');
INSERT INTO links VALUES (7, '0dbdfd847b8274970c7109e59affe3fa1b61971abc26b644d19af184b8c8e66e', 'rules', 'b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c', 'record');
INSERT INTO links VALUES (8, '0dbdfd847b8274970c7109e59affe3fa1b61971abc26b644d19af184b8c8e66e', 'sources', '0cf94b97b07f5879586be740c3f307c1a2917b8a57924a6393571d2937a9f987', 'withheld');
INSERT INTO links VALUES (9, '0dbdfd847b8274970c7109e59affe3fa1b61971abc26b644d19af184b8c8e66e', 'sources', '1226340c76c46713912ef914aca4514373f52dd4a9581a55e11c2d6a38f9f9cd', 'withheld');
INSERT INTO links VALUES (10, '0dbdfd847b8274970c7109e59affe3fa1b61971abc26b644d19af184b8c8e66e', 'sources', '5144765bf7f28e8dfc6a4f179bd9578f50ead65e706f87ad6e9b7e8db195a528', 'withheld');
INSERT INTO links VALUES (11, '0dbdfd847b8274970c7109e59affe3fa1b61971abc26b644d19af184b8c8e66e', 'manifest', 'f3cd46c35b8bd72fc1918cb8f501c6af7e44aa88017438bd70d1648000efa0fe', 'withheld');
INSERT INTO links VALUES (12, '12962b1b6e9df3d0005bd92f6b3cf9952202fbd25f35dd5cf33cee097f2ab528', 'record', '4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1', 'record');
INSERT INTO links VALUES (13, '1ff206588d809800313c69fcf32c6e7be36dc531b5949de06655ea0498943abc', 'cohort', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'record');
INSERT INTO links VALUES (14, '1ff206588d809800313c69fcf32c6e7be36dc531b5949de06655ea0498943abc', 'rule', '8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810', 'record');
INSERT INTO links VALUES (15, '1ff206588d809800313c69fcf32c6e7be36dc531b5949de06655ea0498943abc', 'code', 'a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 'included');
INSERT INTO links VALUES (16, '1ff206588d809800313c69fcf32c6e7be36dc531b5949de06655ea0498943abc', 'means', '8066d9692a25c3e62a1fdfa2f89a0f1d4c049c84249dd46e2478de245d50e8b0', 'included');
INSERT INTO links VALUES (17, '1ff206588d809800313c69fcf32c6e7be36dc531b5949de06655ea0498943abc', 'run', 'e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87', 'record');
INSERT INTO links VALUES (18, '1ff206588d809800313c69fcf32c6e7be36dc531b5949de06655ea0498943abc', 'traces', '71b95b9c4014dddf5d576390b4f7203acf3b9baff94b5944d275dcad83ec9f0a', 'included');
INSERT INTO links VALUES (19, '2583a40f94dd09df58e65f5675c069b9ed4d4da16368b82f63236d41d92cd728', 'archive', '4c06d713702138af2d86cfa6b90a9c9503c30e29c9cf0d8c4e320164b41a1d1b', 'record');
INSERT INTO links VALUES (20, '2583a40f94dd09df58e65f5675c069b9ed4d4da16368b82f63236d41d92cd728', 'run', 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd', 'record');
INSERT INTO links VALUES (21, '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1', 'cohort', '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', 'record');
INSERT INTO links VALUES (22, '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1', 'rules', 'de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a', 'record');
INSERT INTO links VALUES (23, '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1', 'rules', 'b1e96b67aead2d1bb450ce4c997f0b2ec8689f1b9918f0aa1808799691334645', 'record');
INSERT INTO links VALUES (24, '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1', 'sources', '49b1ddb0a8afb1e4c91845ab4781e205f236cc7c2768105da3e3a1ac1e81fe39', 'withheld');
INSERT INTO links VALUES (25, '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1', 'sources', '72d369e76ab324f775f9b2b9b6a86d105d9b99ed43773b62ae53c94b3bf97771', 'withheld');
INSERT INTO links VALUES (26, '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1', 'sources', '7522b0ee1c4601895289aff11cf50206c7955bf4d58a16e4f673a03e41ee68d3', 'withheld');
INSERT INTO links VALUES (27, '3364e18dd3d69d220e5570317847cef90dbf3ff58d238cdaede4c03f90d118c1', 'manifest', 'd2f77b5c0d22980dd9a3403e2bf96b67ce897505b22208e40f173aa8737c8b65', 'withheld');
INSERT INTO links VALUES (28, '34be8074677e52103f6e5f29c7f374fd0814bf5ca85eaa44fa69df563e3422a7', 'cohort', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'record');
INSERT INTO links VALUES (29, '34be8074677e52103f6e5f29c7f374fd0814bf5ca85eaa44fa69df563e3422a7', 'rule', 'b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c', 'record');
INSERT INTO links VALUES (30, '34be8074677e52103f6e5f29c7f374fd0814bf5ca85eaa44fa69df563e3422a7', 'code', 'a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 'included');
INSERT INTO links VALUES (31, '34be8074677e52103f6e5f29c7f374fd0814bf5ca85eaa44fa69df563e3422a7', 'means', '1b8b65f4eddc340889549c34bc1f570e2c1f03d274fe0c71f6f61ea5e298da2e', 'included');
INSERT INTO links VALUES (32, '34be8074677e52103f6e5f29c7f374fd0814bf5ca85eaa44fa69df563e3422a7', 'run', 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd', 'record');
INSERT INTO links VALUES (33, '34be8074677e52103f6e5f29c7f374fd0814bf5ca85eaa44fa69df563e3422a7', 'traces', '0084bd2e53558f37eebb1e042ad37e8123be26e0cc19c2e2daf63b7acd3a3966', 'included');
INSERT INTO links VALUES (34, '39265e8db26957960183d61e4cdff81269e8a3c10787affa0e3988bb8a2c87fb', 'archive', 'f6e088edf49860c50f09d5233833414bd9ac0133618013c1caeb02bef8f601ac', 'record');
INSERT INTO links VALUES (35, '39265e8db26957960183d61e4cdff81269e8a3c10787affa0e3988bb8a2c87fb', 'run', 'e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87', 'record');
INSERT INTO links VALUES (36, '4c06d713702138af2d86cfa6b90a9c9503c30e29c9cf0d8c4e320164b41a1d1b', 'manifest', '64452920c8f6488f4a3edbd5c8a413f78e9e1eb65d6deeb186e39387233d0792', 'withheld');
INSERT INTO links VALUES (37, '4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1', 'replies', 'e90e309ce24d63a87682f66bf158fd15bc4611bd1f4990c5b7356c2fde8e2016', 'withheld');
INSERT INTO links VALUES (38, '4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1', 'files', '844c83098d174d57818d52d45c759ed0875d4759e73d4675d5d75f550a485f69', 'withheld');
INSERT INTO links VALUES (39, '4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1', 'manifest', '1a613cbbc2fffa42ec5ed085ea6c619a9a7f2ec913e912cbf9d3cbd31df12af6', 'withheld');
INSERT INTO links VALUES (40, '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151', 'cohort', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'record');
INSERT INTO links VALUES (41, '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151', 'rules', 'b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c', 'record');
INSERT INTO links VALUES (42, '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151', 'rules', '8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810', 'record');
INSERT INTO links VALUES (43, '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151', 'sources', '0cf94b97b07f5879586be740c3f307c1a2917b8a57924a6393571d2937a9f987', 'withheld');
INSERT INTO links VALUES (44, '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151', 'sources', '5144765bf7f28e8dfc6a4f179bd9578f50ead65e706f87ad6e9b7e8db195a528', 'withheld');
INSERT INTO links VALUES (45, '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151', 'sources', '9ce354505a2d794a976920c5b4265422983d9813ebc1c3bc7546220598993b3d', 'withheld');
INSERT INTO links VALUES (46, '51c1ede4319af1d8c5542631996d63e569f99de4c0d3c77fc67cc3a587fe6151', 'manifest', '32cdeefb3f0a0f45c55ac5815c614c1701f2d6b2a337709caee65e4f49173ece', 'withheld');
INSERT INTO links VALUES (47, '5bb621a24846181e006500332936ba06b457618dfc2449e3e2eb820c996e3470', 'cohort', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'record');
INSERT INTO links VALUES (48, '5bb621a24846181e006500332936ba06b457618dfc2449e3e2eb820c996e3470', 'rule', '8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810', 'record');
INSERT INTO links VALUES (49, '5bb621a24846181e006500332936ba06b457618dfc2449e3e2eb820c996e3470', 'code', 'a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 'included');
INSERT INTO links VALUES (50, '5bb621a24846181e006500332936ba06b457618dfc2449e3e2eb820c996e3470', 'means', 'e16e121b1e2fec42778619b14818f30a9817b050d0d7bf96df9a3b57f5cd9177', 'included');
INSERT INTO links VALUES (51, '5bb621a24846181e006500332936ba06b457618dfc2449e3e2eb820c996e3470', 'run', 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd', 'record');
INSERT INTO links VALUES (52, '5bb621a24846181e006500332936ba06b457618dfc2449e3e2eb820c996e3470', 'traces', '970e6e807070e5772db099e6a9a74f771c4f92a4b1cb46e8df3e31ad5c3ea3cf', 'included');
INSERT INTO links VALUES (53, '6afcfc2995fab33eda44a954d83b9614a9a0633b7e62f7c9b460aa55128612aa', 'cohort', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'record');
INSERT INTO links VALUES (54, '6afcfc2995fab33eda44a954d83b9614a9a0633b7e62f7c9b460aa55128612aa', 'rule', '8b957da96ef452e59120d0b3dbf9af326c60719901997a0511134796ba242810', 'record');
INSERT INTO links VALUES (55, '6afcfc2995fab33eda44a954d83b9614a9a0633b7e62f7c9b460aa55128612aa', 'code', 'a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 'included');
INSERT INTO links VALUES (56, '6afcfc2995fab33eda44a954d83b9614a9a0633b7e62f7c9b460aa55128612aa', 'means', '0464075a37d36cac8b7ad5651ef4015440654d698072ccf70a08186970607b4c', 'included');
INSERT INTO links VALUES (57, '6afcfc2995fab33eda44a954d83b9614a9a0633b7e62f7c9b460aa55128612aa', 'means', '5d13f978c4c93f3e82184bf2091f8ef7d37fdee90d14c745c83e1fc0480110f8', 'included');
INSERT INTO links VALUES (58, '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', 'subjects', 'd0942a56dccbeba4007167555956c4efc90044cc38b86b9d601910d53e6087c2', 'included');
INSERT INTO links VALUES (59, '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', 'references', '7156258004ad9bc3bfb3fe79202cbbae0cc53b769c55b5a9c75d1fdeaabd9115', 'included');
INSERT INTO links VALUES (60, '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', 'responses', 'bbc9416d07cbc66f3695bc455e9b8241a37af6ac91c9d65f49216c88fb54c0af', 'included');
INSERT INTO links VALUES (61, '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', 'details', 'bfff7373a6c6aab66c7e29508f0ac73feb25671428e7ef84a40d7be8448fbb43', 'included');
INSERT INTO links VALUES (62, '7d93830af1a6cb845fa578670ac96059a3d8085336d45680328a6a23ddc0dbd5', 'cohort', '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', 'record');
INSERT INTO links VALUES (63, '7d93830af1a6cb845fa578670ac96059a3d8085336d45680328a6a23ddc0dbd5', 'rules', 'de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a', 'record');
INSERT INTO links VALUES (64, '7d93830af1a6cb845fa578670ac96059a3d8085336d45680328a6a23ddc0dbd5', 'sources', '323f248a6dbcd3c338dfccd4f5349de161e055b1d980a22413f477d127f4930b', 'withheld');
INSERT INTO links VALUES (65, '7d93830af1a6cb845fa578670ac96059a3d8085336d45680328a6a23ddc0dbd5', 'sources', '49b1ddb0a8afb1e4c91845ab4781e205f236cc7c2768105da3e3a1ac1e81fe39', 'withheld');
INSERT INTO links VALUES (66, '7d93830af1a6cb845fa578670ac96059a3d8085336d45680328a6a23ddc0dbd5', 'sources', '7522b0ee1c4601895289aff11cf50206c7955bf4d58a16e4f673a03e41ee68d3', 'withheld');
INSERT INTO links VALUES (67, '7d93830af1a6cb845fa578670ac96059a3d8085336d45680328a6a23ddc0dbd5', 'manifest', 'bbff7d8afb69d56b492c6bd724349b1b124a16db5f512ff86b77864a00496a1b', 'withheld');
INSERT INTO links VALUES (68, '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'subjects', 'eb288a8243e76f4db10690187da2f9e510f16560841d1fc9a9250aa7fad0dcf6', 'included');
INSERT INTO links VALUES (69, '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'references', '6179ef9fd282a27163e50dff3d8b6b79867f2737fefe3ae7d50fdd4eb615604e', 'included');
INSERT INTO links VALUES (70, '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'responses', 'fce24aab044affd7134daf9f43a1a443c30394b51e63fba3928e7eed2157c11a', 'included');
INSERT INTO links VALUES (71, '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'consensus', 'fee5916cc60b662bef16b10b22271419b92fb1bf01d926b7f1555f24945bf7ab', 'included');
INSERT INTO links VALUES (72, '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'details', '325fd8e7e34d0ba34753646496a2348ca9ceb05f4d8c0f48155481fef9844f26', 'included');
INSERT INTO links VALUES (73, 'c90ba9fe67bd36941504ccf3dc6b108c5ed932966c97f3f77d2fbf4bd456c513', 'cohort', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'record');
INSERT INTO links VALUES (74, 'c90ba9fe67bd36941504ccf3dc6b108c5ed932966c97f3f77d2fbf4bd456c513', 'rule', 'b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c', 'record');
INSERT INTO links VALUES (75, 'c90ba9fe67bd36941504ccf3dc6b108c5ed932966c97f3f77d2fbf4bd456c513', 'code', 'a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 'included');
INSERT INTO links VALUES (76, 'c90ba9fe67bd36941504ccf3dc6b108c5ed932966c97f3f77d2fbf4bd456c513', 'means', '56ffd41cfc1c536b9d962a79d7bd8bdcba8e5ce8f6e2720d4f5255f4462a5b20', 'withheld');
INSERT INTO links VALUES (77, 'c90ba9fe67bd36941504ccf3dc6b108c5ed932966c97f3f77d2fbf4bd456c513', 'run', '4f1c46ef8b7517f105f0df8925fa8ea190b032a057ae9d1b1b2907076173abe1', 'record');
INSERT INTO links VALUES (78, 'c90ba9fe67bd36941504ccf3dc6b108c5ed932966c97f3f77d2fbf4bd456c513', 'traces', '2fe2a071162098670530ac19f49d8c3a8e6cf2ca03a5658f1b74d20a7fb3044d', 'withheld');
INSERT INTO links VALUES (79, 'c9f26dc5d193c520e465098d86b5cd1f803b5af0ca3a5e4410f1a648c681b39b', 'cohort', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'record');
INSERT INTO links VALUES (80, 'c9f26dc5d193c520e465098d86b5cd1f803b5af0ca3a5e4410f1a648c681b39b', 'rule', 'b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c', 'record');
INSERT INTO links VALUES (81, 'c9f26dc5d193c520e465098d86b5cd1f803b5af0ca3a5e4410f1a648c681b39b', 'code', 'a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 'included');
INSERT INTO links VALUES (82, 'c9f26dc5d193c520e465098d86b5cd1f803b5af0ca3a5e4410f1a648c681b39b', 'means', '8066d9692a25c3e62a1fdfa2f89a0f1d4c049c84249dd46e2478de245d50e8b0', 'included');
INSERT INTO links VALUES (83, 'c9f26dc5d193c520e465098d86b5cd1f803b5af0ca3a5e4410f1a648c681b39b', 'run', 'e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87', 'record');
INSERT INTO links VALUES (84, 'c9f26dc5d193c520e465098d86b5cd1f803b5af0ca3a5e4410f1a648c681b39b', 'traces', '71b95b9c4014dddf5d576390b4f7203acf3b9baff94b5944d275dcad83ec9f0a', 'included');
INSERT INTO links VALUES (85, 'de012695e48dcbc2354203b29a908e642fcbf25347efe69a743b3df8d8f5d38a', 'source', '91bf7c344dd7bc91d75b626f863715ce20386e79cc119d8bd6bcaf620f522b4b', 'included');
INSERT INTO links VALUES (86, 'e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87', 'replies', 'e5a3c53fd985b347459a6433ad6d38b278e6303e627eeddf00bbc64e316952b9', 'included');
INSERT INTO links VALUES (87, 'e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87', 'files', '1ac351a13450f1f85ae3a906c09dbb2a98b377e835027e65d4ef5a5029fdf3e0', 'withheld');
INSERT INTO links VALUES (88, 'e616cfd92ae1ac15a5a7df0a2596da5d0839b41d9bd324e7190be4dd06f21f87', 'manifest', '3e99842b6ea58c152eb37f2bd3fc75c61740db03cb0a68e022403625f9cfcaf2', 'withheld');
INSERT INTO links VALUES (89, 'ec8bd38421bea0786af5a48c948a88837cbd8e1efa23180b3e829543436f2511', 'cohort', '93a8e13557cf5278196fcc8cb9ddc0c9fa887c04e8061bcd1a55d601ea6b998c', 'record');
INSERT INTO links VALUES (90, 'ec8bd38421bea0786af5a48c948a88837cbd8e1efa23180b3e829543436f2511', 'rule', 'b730ab4acaaa39f1b6fa9456447a33ba0128f3338be3eb7315758d00ae99601c', 'record');
INSERT INTO links VALUES (91, 'ec8bd38421bea0786af5a48c948a88837cbd8e1efa23180b3e829543436f2511', 'code', 'a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 'included');
INSERT INTO links VALUES (92, 'ec8bd38421bea0786af5a48c948a88837cbd8e1efa23180b3e829543436f2511', 'means', 'f8eaef82f8837a2583a19200e7d18ed658d50c5a2080ba20d27a256e306a81e3', 'included');
INSERT INTO links VALUES (93, 'ec8bd38421bea0786af5a48c948a88837cbd8e1efa23180b3e829543436f2511', 'means', '1b8b65f4eddc340889549c34bc1f570e2c1f03d274fe0c71f6f61ea5e298da2e', 'included');
INSERT INTO links VALUES (94, 'ee64d15728c34e146331e5e5b8188e9e68b84acd79cd802a5a733b890009967e', 'cohort', '71783fa77a88bc772f9e23334a0ed754e3d1901a4f357eee1ac37ed09facefbb', 'record');
INSERT INTO links VALUES (95, 'ee64d15728c34e146331e5e5b8188e9e68b84acd79cd802a5a733b890009967e', 'rule', 'b1e96b67aead2d1bb450ce4c997f0b2ec8689f1b9918f0aa1808799691334645', 'record');
INSERT INTO links VALUES (96, 'ee64d15728c34e146331e5e5b8188e9e68b84acd79cd802a5a733b890009967e', 'code', 'a36a2a2b05f91dd32f11ded326034ff643f4a501518a4006d13c31a30f18f6de', 'included');
INSERT INTO links VALUES (97, 'ee64d15728c34e146331e5e5b8188e9e68b84acd79cd802a5a733b890009967e', 'means', '5942173aab1fbca4ddfee625543b9c8589f46fd76124cbed5707be571a7b2a6f', 'included');
INSERT INTO links VALUES (98, 'ee64d15728c34e146331e5e5b8188e9e68b84acd79cd802a5a733b890009967e', 'means', '5942173aab1fbca4ddfee625543b9c8589f46fd76124cbed5707be571a7b2a6f', 'included');
INSERT INTO links VALUES (99, 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd', 'replies', '627261261c82d7c3d1c5397ff55deaa78799323abbea73a61fa3b108beb79e68', 'included');
INSERT INTO links VALUES (100, 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd', 'files', 'b6d2bd44de6f5708af3e3acfca272f5baf35f7b92d952f0ca3ab13f0e0b4141b', 'withheld');
INSERT INTO links VALUES (101, 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd', 'attachments', '610f619cf71b85d35bae7e864030aa87ed7c7999e37bb2de0a30a2bf9c99bf25', 'withheld');
INSERT INTO links VALUES (102, 'f25fb7a25a862e5647e148ef3c0c985ee10d3e3764ae6fdace7f1bafb1f40fdd', 'manifest', 'd10e70d59987acc864172f06ab262a35b3cc1c71d512cd99716355f3c6cb6b3e', 'withheld');
INSERT INTO links VALUES (103, 'f6e088edf49860c50f09d5233833414bd9ac0133618013c1caeb02bef8f601ac', 'file', '1ac351a13450f1f85ae3a906c09dbb2a98b377e835027e65d4ef5a5029fdf3e0', 'withheld');
INSERT INTO links VALUES (104, 'f6e088edf49860c50f09d5233833414bd9ac0133618013c1caeb02bef8f601ac', 'manifest', '3f88852a0fbd2426955c850cd73d73a61a54420f2a710fdf9dfc98feb9feea54', 'withheld');
CREATE VIRTUAL TABLE subjects_fts USING fts5 (name, "group", reference, content="subjects", content_rowid="id");
INSERT INTO subjects_fts (subjects_fts) VALUES ('rebuild');
CREATE VIRTUAL TABLE answers_fts USING fts5 (reply, content="answers", content_rowid="id");
INSERT INTO answers_fts (answers_fts) VALUES ('rebuild');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE TRIGGER blobs_no_update BEFORE UPDATE ON blobs BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END;
CREATE TRIGGER blobs_no_delete BEFORE DELETE ON blobs BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END;
CREATE TRIGGER chunks_no_update BEFORE UPDATE ON chunks BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END;
CREATE TRIGGER chunks_no_delete BEFORE DELETE ON chunks BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END;
CREATE TRIGGER records_no_update BEFORE UPDATE ON records BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END;
CREATE TRIGGER records_no_delete BEFORE DELETE ON records BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END;
CREATE TRIGGER entries_no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END;
CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END;
CREATE UNIQUE INDEX subjects_by_name ON subjects (campaign, name);
CREATE INDEX subjects_by_position ON subjects (campaign, position);
CREATE INDEX subjects_by_disagreement ON subjects (campaign, disagreement DESC);
CREATE INDEX responses_by_subject ON responses (subject);
CREATE INDEX responses_by_source ON responses (source);
CREATE INDEX answers_by_subject ON answers (subject);
CREATE INDEX answers_by_run ON answers (run);
CREATE INDEX answers_by_status ON answers (status);
CREATE INDEX timeline_by_record ON timeline (record);
CREATE INDEX links_by_record ON links (record);
CREATE INDEX links_by_target ON links (target);
