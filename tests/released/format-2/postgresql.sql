SELECT pg_catalog.set_config('search_path', '', false);
CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA public;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.archives (
    id text NOT NULL,
    owner text NOT NULL,
    title text NOT NULL,
    folded_title text NOT NULL,
    archived_at double precision NOT NULL,
    messages integer NOT NULL,
    size bigint NOT NULL,
    data bytea
);
CREATE TABLE public.attachments (
    conversation_id text NOT NULL,
    id text NOT NULL,
    media_type text NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.checkpoints (
    through text NOT NULL,
    conversation_id text NOT NULL,
    summary text NOT NULL,
    messages integer NOT NULL,
    tokens bigint NOT NULL,
    untrusted boolean NOT NULL,
    created_at double precision NOT NULL
);
CREATE TABLE public.conversations (
    id text NOT NULL,
    owner text NOT NULL,
    title text NOT NULL,
    titled boolean NOT NULL,
    title_sources text,
    pinned boolean NOT NULL,
    tags text NOT NULL,
    notebook text,
    settings text NOT NULL,
    leaf_id text,
    totals text NOT NULL,
    revision integer NOT NULL,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL
);
CREATE TABLE public.cuts (
    number bigint NOT NULL,
    job_id text NOT NULL,
    id text NOT NULL
);
CREATE SEQUENCE public.cuts_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.cuts_number_seq OWNED BY public.cuts.number;
CREATE TABLE public.documents (
    owner text NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.events (
    number bigint NOT NULL,
    turn_id text NOT NULL,
    last_id bigint NOT NULL,
    batch text NOT NULL
);
CREATE SEQUENCE public.events_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.events_number_seq OWNED BY public.events.number;
CREATE TABLE public.jobs (
    id text NOT NULL,
    owner text,
    conversation_id text,
    state text NOT NULL,
    purge_due boolean NOT NULL,
    process text,
    lease_until double precision NOT NULL
);
CREATE TABLE public.messages (
    number bigint NOT NULL,
    id text NOT NULL,
    conversation_id text NOT NULL,
    parent_id text,
    role text NOT NULL,
    turn_id text,
    origin text,
    created_at double precision NOT NULL,
    measure text,
    replay text,
    parts text NOT NULL
);
CREATE SEQUENCE public.messages_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.messages_number_seq OWNED BY public.messages.number;
CREATE TABLE public.notebook_calls (
    id text NOT NULL,
    owner text NOT NULL,
    turn_id text NOT NULL,
    call text NOT NULL,
    open_to_all boolean NOT NULL,
    tab text,
    renewals integer NOT NULL,
    result text
);
CREATE TABLE public.profiles (
    id text NOT NULL,
    owner text NOT NULL,
    settings text NOT NULL,
    has_api_key boolean NOT NULL,
    header_names text NOT NULL,
    quirks text NOT NULL,
    created_at double precision NOT NULL
);
CREATE TABLE public.requests (
    number bigint NOT NULL,
    owner text NOT NULL,
    at double precision NOT NULL,
    purpose text NOT NULL,
    model text NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cached_tokens bigint NOT NULL,
    cache_write_tokens bigint NOT NULL,
    cost double precision,
    estimated boolean NOT NULL,
    only_cost_estimated boolean
);
CREATE SEQUENCE public.requests_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.requests_number_seq OWNED BY public.requests.number;
CREATE TABLE public.reservations (
    id text NOT NULL,
    owner text NOT NULL,
    at double precision NOT NULL,
    "least" bigint NOT NULL,
    most bigint NOT NULL,
    until double precision
);
CREATE TABLE public.search_texts (
    number bigint NOT NULL,
    conversation_id text NOT NULL,
    message_id text,
    folded text NOT NULL
);
CREATE SEQUENCE public.search_texts_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.search_texts_number_seq OWNED BY public.search_texts.number;
CREATE TABLE public.secrets (
    owner text NOT NULL,
    name text NOT NULL,
    sealed bytea NOT NULL
);
CREATE TABLE public.shares (
    id text NOT NULL,
    token text NOT NULL,
    owner text NOT NULL,
    conversation_id text NOT NULL,
    title text NOT NULL,
    title_sources text,
    messages integer NOT NULL,
    tools boolean NOT NULL,
    reasoning boolean NOT NULL,
    context boolean NOT NULL,
    created_at double precision NOT NULL,
    expires_at double precision,
    snapshot bytea NOT NULL
);
CREATE TABLE public.tags (
    conversation_id text NOT NULL,
    tag text NOT NULL
);
CREATE TABLE public.turn_starts (
    number bigint NOT NULL,
    owner text NOT NULL,
    at double precision NOT NULL
);
CREATE SEQUENCE public.turn_starts_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.turn_starts_number_seq OWNED BY public.turn_starts.number;
CREATE TABLE public.turns (
    id text NOT NULL,
    owner text NOT NULL,
    conversation_id text NOT NULL,
    message_id text NOT NULL,
    request_id text,
    status text NOT NULL,
    error text,
    finish text,
    steps text NOT NULL,
    notices text NOT NULL,
    arena text,
    approval text,
    started_call text,
    settled_event bigint NOT NULL,
    created_at double precision NOT NULL,
    ended_at double precision,
    process text,
    lease_until double precision,
    stop_requested boolean NOT NULL,
    decision text,
    profile_id text
);
CREATE TABLE public.votes (
    turn_id text NOT NULL,
    owner text NOT NULL,
    first text NOT NULL,
    second text NOT NULL,
    vote text NOT NULL
);
ALTER TABLE ONLY public.cuts ALTER COLUMN number SET DEFAULT nextval('public.cuts_number_seq'::regclass);
ALTER TABLE ONLY public.events ALTER COLUMN number SET DEFAULT nextval('public.events_number_seq'::regclass);
ALTER TABLE ONLY public.messages ALTER COLUMN number SET DEFAULT nextval('public.messages_number_seq'::regclass);
ALTER TABLE ONLY public.requests ALTER COLUMN number SET DEFAULT nextval('public.requests_number_seq'::regclass);
ALTER TABLE ONLY public.search_texts ALTER COLUMN number SET DEFAULT nextval('public.search_texts_number_seq'::regclass);
ALTER TABLE ONLY public.turn_starts ALTER COLUMN number SET DEFAULT nextval('public.turn_starts_number_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('2');
INSERT INTO public.archives VALUES ('cd2396479839c734ee410cc0b5bbbfea', 'analyst', 'Put away', 'put away', 1798614621.0850916, 17, 3096, '\x28b52ffd646f485560004a8fbc183a604b9236300cc3300c003f0cb11165b535da22415b36da41ba49ae5c520261848ffeff4514040da3d89316cb95ddddbdd3adcf7f8250104ccf0a880176015f01afb84547519e0004ba426b9450c10d88a9d136d8ca347f6872e45fdad4786c72bea12ff1176e067f1d10c7f565a1b88c2fccdba632df706bff812c92538ba1964b831e6bac81535ba8bd7688f14cf49f104206394646eb7f29175bbd76abb54a322295483cf356f1c9605028b43275798636d77e83c133c8b9fe48ae7dd69ab9816dfd9b30130c6624df113dbedbd4d7a9e947d4cbb8cd4213c56fbd48c7065fba4e6abe520e3287a094dc2e3fa1d9a6bf8244d40a174804532710db704a9305f9c834d532be612e42e1137e6e5301516e72918a7316497d06feb83fdf32e04f306f19f215e836918eeb4b051330e44f5445f17a1b475ca232cbe20ca5d6cba060fcf168ec3764032b40e4a3c1fead1439131c07e41bf295894a239c56cbfc7297476516c6e3afa5b06f15a5a1c701515ed60772cefbd66e7e43ad419eebe76c2cb1b522ec37d9433261bc92ccca2cc8b10d9adcfb163967b1c1755a233a0e08ad89655e02390b09c84b248ec8f8b9ee8801c8bfb63a0260fe522ccd05c87140ae3f983a91b3d8201f9da17a6f39279ffe666ba664824ba1e5af2162a8d87537255584e89d2114cc3dd732c93c0fcd8c29d6d684eddd231727530acd175dc9d81af693aa231c80fa3fce3bee91f481513b953ac9e85082bc20828ca9f554bf86d27ad367ea560d1d076b1b921a2416396b716ae4349aca386e43840811221c9ac0624a756a6ba576adb54369c1b418ba964f3273f87a3e4a0f06d348ea8e78a83311b5c6dbd4ab34f699a5967adcda3d748d5d7309bd88d67a33f5a3c5ab533fe68a0a2a9cb9195cca506aacd7af4be4ef9230d11e243141268a4bd0a461c20487e55ec7499cfe52996fac4d10c4fbc5f71231981a8351c5664e2b366f0c39e50bf96549a8ad38de34184e69a9f5b8db62a7281e6f726a038f064d68b5fecca57e6d62adabf79c7b93674afcd24a4db16adf6f3a273b4ec82d31e6cf34d6ff41e1caf20c4d1a09539986f1650066a222d070abf270daa0cb048627f25573f2a5775131a7dc5cae5f2e4ecf322eb4e2a5ff7044bfd71f0902008447631b6c8e404abcfa29e91336d51f9f7c6f6ebaf84bc1a55e0c8d51a3f6382ef7dc5413354f2ba1a7569cb1a72f95a073ac246e8062ddd65bc8357bb27bc1f608392724dd3919d99b3b5ffe1a7184ad66cff75c946cb6975a43cf88a97fc8475a0ffd8b9e42af755b8c9acf7f293d181f3917e19b926773ed29d50c7147a55054e8459e3fd59292318ca8a1774a4dc608a5a99063968f5b2bd4f8655b9c10c8cdab55b35beb21e69264d610c7f666bcde3973f690cbd96a3d7c4e27aa3c37391138d68d1973ae1aa59faa3924237acbbd872f3a257f3e7e0cbdd60bfd73ab21f80dfabb744ef974d6203fa418e41419a1a85a7a73572b767cee9674d99a53925b447d8829c7ccf37fbdf266f64eac9f74e492744c3a8c8bf97b1f3a62e28820a5c5985d6ceca13beb37e3820fb9e47cf674ecbbfd497fc6ad996bcbfffb1d4b68b9cf8f71310300815240abe3522c16586001a58052e040c1d4f8b6757acab5c9a4f28b8a45c559549cb3400410a0d1682810c140b00c1714b09000038f051c0f075870403c4c146081c2d3e05578a47501020b104a860214c0100d98123c104001a29101c2910143030f0f0f0fb571c0023c71c1010a1024c84bca21db309736c8a5495d16ead756eba75a63ce71bbc516526ccecab84d5cdc5268b5f5f0a76aee4fcce68b7139f8d321f90db25b9fec4d4e447c475c3e463fb7d223139958b15b28ada4de4a4df153ebad6ed72da5f49662ed9c73ce35e65e6c3556abe1693d52fa91d4cf4d24c469f080830fa453e880830f8e030088d7a9f0c003084038141f7112a8f070a81f7ba94f1cc76d6812a1243e991fb3e49c720fb95502396781e16562976aafb56f8c5db6fb393d46a858c2071d4388319f714a688cb153cb2197d8b586546376acb1a75e42a8956348b5c6da52cd12bbf438add638218e313f499f35c59d90c433ee7f722b7dab5ba9d7cc2831b772cdb562ba112309cd1a211396daba30cdb2bcb5094d265319e691579647b5cdf56b17c8b542fdb8cd468e267c72b1f75e820c5b4bbf185afc1832eb994a8257a0e25b0e74d0312322222292243906b2091a960249208aadf401da529c41c0dc58b8216b175ca08924147eb8c885f651c23310177a5b150d2ac3be81d4bf5bbe69054b2e4f1dda700d6f019c35a6175157301e7a52a3b304152b3d28044d61f60cc0fe5943f78c048f15fbc03a692a31a9e151d51c9612927a478d2f007348fa2263d0f222ff020f780b03445920a820e22eadd4dd00aee6183f94c63f1335b83a5512e80bf4cc06404c2bc11180f1f7cafe9c7aeadd0b1c264839b9d0528bbeb1adbe295bf2cfb695c082362f1c7b4de4c248ca4245a8485132930893c14edc25e0424fc36dc1b1b930ba17c062c214762864d1e8d104d85cd32081b9309a008545ada8bd52cc1e3da10c52d79a2fe60128b23fba89615adbe50840a93457e17c178328889420ee966eb9d94b93c4c464056f0877b148a6ab8d7213147ec6c4b0b4540d25256b1af31ea63146ee330ceedf9d6d9b71f7a33368f40536b2bb099300e66883d6b42de6e041f1d1060412d2f8cfc18e74a3acb0cadf96f094e20645b9d3de89fb1446b9b293f045190250bbb8167abd72cf74097b04c43b90b55d793c45de2d4a74aa7dfd266f0642cd2b5ff71c9829c07d4c28dc6e47ec4c267637ced1cdf378b3248b2f53b1a19594678f7638b2265472908bc1746d12a24a7e5794951ab164cdffc22148d88e92a64ff31e0cf29c33ef451501738b44c888427a7fef592bea202fd9260fe3b3d12851c94b65ba4acb7576cc39436c21ef12514eaacd3b2d7d317251723b8aa61e92ee7bbd1138cf8f5a1b37d512f0c851a17f195c3742631d8943ffbf715338ae2b38ac68d0091c47dbb3e03710f10f616f684f28b54eb240fd8125dc3be7828c642e1fb4ab07790ccb05eb13255648219be7d50e7864cc5e97c6e51edb6b2b48b8032db609486c7caf88b2dc4fa092b104f87593342db4591041f6585f230cb77489110000e384fdcaa7496f47f12920debfc475c814706554f3b1f3e4018d9b39f461fc5242e89a0a9e394da0a967432ec4ffe9c32caddc2b4bb7cc8261ca678ae7b057be6091a15350c4d9508a490db2e40f80619a863027cbf0ca8746c79e0053259061e89597d0273ee157336f7db4a409e8e4b65e92772247824e8c0f9f48bedc73d3be7a632061afa709e3cbe3230feba6fd113533a303c4ffe81969b1845a6f5cd56a6a3ae64674d2a0193979d467036593a0d649f40b75dd57ea35050a7329665aba7ad40101c4549f16d49c8c086166a118c18f0162ac4cbeae4534710f815ec51aa901f0969e0d66cbfd911b68be9f22a4713d0121b824cbea8d78f6635242f61aa08f31c0c4bc8bcc5cda4cd32d569e72ca85d768e9511b3f12b270f5dbef6a798fa133af5a4c59f443c748fdcd44b9de121282d2a912553531354490143f10a1b8a141b09e7b349b9406ec8217e0b26cd3653279e5b701b34eaedd9c5e28b1e0e7b127da62e7532c0055306ec8f6f0005b68338e3582921f07b32c03306a91307b2fc52f6c1b22533bc1aeca9a40d1164cb1062b606a059236a84449b891bb74853dd2a0554ccea96db258399175c56f4b7863399a271fe3850a02d0309d1873c60f28e07c52191f84fdf072a6d6e0601b6d86873ea0d58375a4cc728f92f6fe4abb3d62e8d853f9e48726e5c4f47b19ecc7f0100eee70a08e6970647d9f7f9ac8c4d1db75064cf3aa67c1724ad3dbd5226ad701d30ad29c50486da4818bcf38db7f516338ee61d6adc291b663c6efb9d9500c2acd2f05c857816e112e1e3075b619e2fabd89f87e7878028f585bb55cd4b004e1f247cdd5c5879d1dc33e13b1101799fa1d52cf531197d936e1a3138c2b2ea5f7bcc255687b0cbc2dfa0cb75b25cfdbc6cd9c6d07a3b1ee3ca880387b1eefc3f001d180fb59936867276bddc7ee1a1e26405b6cc91b3e4733286d87710fac33da7e2231e961abed8b4b272d44bbbd6c167e56391f2762a36edf0a495a1ede3eaceca69ba655d3b364137880e427411fd901b7f7654d61e5d422353ac88aeb05428afde0a81d1411094a90216cd0b2652f0f5cf3a9662a37e03ba4eb0f870a71281d46f3d99e0e55439912805b019c41e643');
INSERT INTO public.attachments VALUES ('939d6a261663c23876cfafce58977da1', 'c414cd0e204de974f73753c7e28d7638', 'image/png', '\x89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000d4944415478da63fccfc0500f000485018084a98c210000000049454e44ae426082');
INSERT INTO public.checkpoints VALUES ('d61a1b7f34ee28d8bd9c3c406239f2a9', '939d6a261663c23876cfafce58977da1', '"Revenue is in euros."', 4, 31, true, 1798614620.3151689);
INSERT INTO public.conversations VALUES ('939d6a261663c23876cfafce58977da1', 'analyst', 'Sales, 销售 📈', true, '[]', true, '["work"]', NULL, '{"profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":null,"session_id":null,"system_prompt":null,"persona":null,"knowledge":["notes.md"],"budget":null,"summary_profile_id":null,"summary_prompt":null,"tool_approval":"auto","allowed_tools":[],"allowed_paths":[],"disabled_servers":[],"disabled_tools":[],"web_search":null,"web_fetch":null,"max_searches":3,"max_fetches":2,"web_prompt":null}', '5f01972b6e468acd73002190d0300357', '{"input_tokens":9298,"output_tokens":88,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00965,"estimated":true,"requests":10,"unreported":0,"searches":0,"fetches":0,"only_cost_estimated":false}', 31, 1798614619.6615899, 1798614620.5576208);
INSERT INTO public.documents VALUES ('analyst', 'default profile', '"185f89bc445256ffe4f0b6616ef796e8"');
INSERT INTO public.documents VALUES ('analyst', 'instructions', '{"about":"An analyst","style":"Brief"}');
INSERT INTO public.documents VALUES ('analyst', 'prompts', '{"2ba11a3e65cbb40ce46f1e29957e252c":{"kind":"persona","name":"Reviewer","text":"Review the code.","opening":"","suggestions":["Any bugs?"]}}');
INSERT INTO public.documents VALUES ('analyst', 'memory', '{"text":"- Prefers polars","enabled":true,"pending":["Works with sales data"],"origins":{"Works with sales data":[["939d6a261663c23876cfafce58977da1","d61a1b7f34ee28d8bd9c3c406239f2a9"],["cd2396479839c734ee410cc0b5bbbfea","92faf8421689384355b1b40b217cd292"]]}}');
INSERT INTO public.events VALUES (1, 'fbe27993840af57e2e6d5857726d0768', 1, '[[1,"turn",{"id":"fbe27993840af57e2e6d5857726d0768","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"611f0ae585f7804ce14d3d06c7c57a7c","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798614619.9127216,"ended_at":null,"message":{"id":"611f0ae585f7804ce14d3d06c7c57a7c","parent_id":null,"sibling_ids":["611f0ae585f7804ce14d3d06c7c57a7c"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}],"turn_id":null,"origin":null,"created_at":1798614619.9060967}}]]');
INSERT INTO public.events VALUES (2, 'fbe27993840af57e2e6d5857726d0768', 2, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]}]]');
INSERT INTO public.events VALUES (3, 'fbe27993840af57e2e6d5857726d0768', 7, '[[3,"provisional",{}],[4,"reasoning",{"text":"Hm"}],[5,"delta",{"text":"Noting it"}],[6,"message",{"id":"d76b2e7f5aa42047f3fe137182dbfed0","parent_id":"611f0ae585f7804ce14d3d06c7c57a7c","sibling_ids":["d76b2e7f5aa42047f3fe137182dbfed0"],"role":"assistant","parts":[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_7046480298088","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}],"turn_id":"fbe27993840af57e2e6d5857726d0768","origin":null,"created_at":1798614620.1813917}],[7,"tool_call",{"type":"tool_call","call_id":"call_7046480298088","name":"write","arguments":{"text":"a"}}]]');
INSERT INTO public.events VALUES (4, 'fbe27993840af57e2e6d5857726d0768', 8, '[[8,"tool_start",{"call_id":"call_7046480298088"}]]');
INSERT INTO public.events VALUES (5, 'fbe27993840af57e2e6d5857726d0768', 10, '[[9,"message",{"id":"0cba68a96f49e9ed3eeeb08ad125be59","parent_id":"d76b2e7f5aa42047f3fe137182dbfed0","sibling_ids":["0cba68a96f49e9ed3eeeb08ad125be59"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_7046480298088","outcome":"ok","text":"ran write","changes":true,"duration_ms":19}],"turn_id":"fbe27993840af57e2e6d5857726d0768","origin":null,"created_at":1798614620.216201}],[10,"tool_result",{"type":"tool_result","call_id":"call_7046480298088","outcome":"ok","text":"ran write","changes":true,"duration_ms":19}]]');
INSERT INTO public.events VALUES (6, 'fbe27993840af57e2e6d5857726d0768', 13, '[[11,"delta",{"text":"In **euros**."}],[12,"message",{"id":"d61a1b7f34ee28d8bd9c3c406239f2a9","parent_id":"0cba68a96f49e9ed3eeeb08ad125be59","sibling_ids":["d61a1b7f34ee28d8bd9c3c406239f2a9"],"role":"assistant","parts":[{"type":"text","text":"In **euros**."}],"turn_id":"fbe27993840af57e2e6d5857726d0768","origin":null,"created_at":1798614620.2250245}],[13,"done",{"id":"fbe27993840af57e2e6d5857726d0768","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"611f0ae585f7804ce14d3d06c7c57a7c","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2859,"output_tokens":30,"cached_tokens":100,"cache_write_tokens":0,"cost":0.002979,"estimated":true,"requests":2,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.1713927,"first_token_ms":7,"duration_ms":9,"message_id":"d76b2e7f5aa42047f3fe137182dbfed0"},{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":true,"only_cost_estimated":true},"started_at":1798614620.2205837,"first_token_ms":3,"duration_ms":4,"message_id":"d61a1b7f34ee28d8bd9c3c406239f2a9"}],"notices":[],"settled_event":13,"created_at":1798614619.9127216,"ended_at":1798614620.225145}]]');
INSERT INTO public.events VALUES (7, '232d6bab1c705c3f0058a3047585db42', 1, '[[1,"turn",{"id":"232d6bab1c705c3f0058a3047585db42","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"4e49fb53538d81897c87f6916665e35f","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798614620.2450943,"ended_at":null,"message":{"id":"4e49fb53538d81897c87f6916665e35f","parent_id":"d61a1b7f34ee28d8bd9c3c406239f2a9","sibling_ids":["4e49fb53538d81897c87f6916665e35f"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798614620.241818}}]]');
INSERT INTO public.events VALUES (8, '232d6bab1c705c3f0058a3047585db42', 4, '[[2,"delta",{"text":"A first try"}],[3,"message",{"id":"b4c471e7dfdb2e17a4b268af51ae7fef","parent_id":"4e49fb53538d81897c87f6916665e35f","sibling_ids":["b4c471e7dfdb2e17a4b268af51ae7fef"],"role":"assistant","parts":[{"type":"text","text":"A first try"}],"turn_id":"232d6bab1c705c3f0058a3047585db42","origin":null,"created_at":1798614620.2628257}],[4,"done",{"id":"232d6bab1c705c3f0058a3047585db42","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"4e49fb53538d81897c87f6916665e35f","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2066,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002082,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":2066,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002082,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.2588155,"first_token_ms":3,"duration_ms":4,"message_id":"b4c471e7dfdb2e17a4b268af51ae7fef"}],"notices":[],"settled_event":4,"created_at":1798614620.2450943,"ended_at":1798614620.2629201}]]');
INSERT INTO public.events VALUES (9, 'ddebe1443b51602b96f96351cce52841', 1, '[[1,"turn",{"id":"ddebe1443b51602b96f96351cce52841","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"4e49fb53538d81897c87f6916665e35f","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798614620.2788403,"ended_at":null,"message":{"id":"4e49fb53538d81897c87f6916665e35f","parent_id":"d61a1b7f34ee28d8bd9c3c406239f2a9","sibling_ids":["4e49fb53538d81897c87f6916665e35f"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798614620.241818}}]]');
INSERT INTO public.events VALUES (10, 'ddebe1443b51602b96f96351cce52841', 4, '[[2,"delta",{"text":"A second try:\n\n```python\nsales.mean()\n```"}],[3,"message",{"id":"c60f2fd5b52e676edda77d802b55e13b","parent_id":"4e49fb53538d81897c87f6916665e35f","sibling_ids":["b4c471e7dfdb2e17a4b268af51ae7fef","c60f2fd5b52e676edda77d802b55e13b"],"role":"assistant","parts":[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}],"turn_id":"ddebe1443b51602b96f96351cce52841","origin":null,"created_at":1798614620.2958996}],[4,"done",{"id":"ddebe1443b51602b96f96351cce52841","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"4e49fb53538d81897c87f6916665e35f","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2066,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002122,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":2066,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002122,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.2918344,"first_token_ms":3,"duration_ms":4,"message_id":"c60f2fd5b52e676edda77d802b55e13b"}],"notices":[],"settled_event":4,"created_at":1798614620.2788403,"ended_at":1798614620.295997}]]');
INSERT INTO public.events VALUES (11, '8069d0f2c653296b1447ae193390138b', 1, '[[1,"turn",{"id":"8069d0f2c653296b1447ae193390138b","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"d5967f1ad75c04992007a51b4220743e","profile_id":null,"status":"running","error":null,"finish":null,"arena":{"sides":[{"profile_id":"185f89bc445256ffe4f0b6616ef796e8","name":"Scripted","model":"scripted","message_id":null,"error":null},{"profile_id":"fcfa551157b8bd03bccaffe79da056e6","name":"Spare","model":"spare","message_id":null,"error":null}],"vote":null},"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798614620.342232,"ended_at":null,"message":{"id":"d5967f1ad75c04992007a51b4220743e","parent_id":"c60f2fd5b52e676edda77d802b55e13b","sibling_ids":["d5967f1ad75c04992007a51b4220743e"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}],"turn_id":null,"origin":null,"created_at":1798614620.3382475}}]]');
INSERT INTO public.events VALUES (12, '8069d0f2c653296b1447ae193390138b', 8, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}],[3,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}],[4,"delta",{"text":"ok"}],[5,"rival",{"type":"delta","text":"ok"}],[6,"message",{"id":"16d04606838b146d2addf4660bd85de5","parent_id":"d5967f1ad75c04992007a51b4220743e","sibling_ids":["16d04606838b146d2addf4660bd85de5","d206d2e4b6892222425a95ec9a115c2c"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"8069d0f2c653296b1447ae193390138b","origin":null,"created_at":1798614620.3601167}],[7,"message",{"id":"d206d2e4b6892222425a95ec9a115c2c","parent_id":"d5967f1ad75c04992007a51b4220743e","sibling_ids":["16d04606838b146d2addf4660bd85de5","d206d2e4b6892222425a95ec9a115c2c"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"8069d0f2c653296b1447ae193390138b","origin":null,"created_at":1798614620.362838}],[8,"done",{"id":"8069d0f2c653296b1447ae193390138b","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"d5967f1ad75c04992007a51b4220743e","profile_id":null,"status":"completed","error":null,"finish":null,"arena":{"sides":[{"profile_id":"185f89bc445256ffe4f0b6616ef796e8","name":"Scripted","model":"scripted","message_id":"16d04606838b146d2addf4660bd85de5","error":null},{"profile_id":"fcfa551157b8bd03bccaffe79da056e6","name":"Spare","model":"spare","message_id":"d206d2e4b6892222425a95ec9a115c2c","error":null}],"vote":null},"approval":null,"usage":{"input_tokens":534,"output_tokens":2,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000542,"estimated":true,"requests":2,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.3505428,"first_token_ms":8,"duration_ms":9,"message_id":"16d04606838b146d2addf4660bd85de5"},{"purpose":"answer","profile_id":"fcfa551157b8bd03bccaffe79da056e6","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.3535864,"first_token_ms":8,"duration_ms":9,"message_id":"d206d2e4b6892222425a95ec9a115c2c"}],"notices":[],"settled_event":8,"created_at":1798614620.342232,"ended_at":1798614620.3629692}]]');
INSERT INTO public.events VALUES (13, '76b5a220f61fb7c2936ae15b43b19c9a', 1, '[[1,"turn",{"id":"76b5a220f61fb7c2936ae15b43b19c9a","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"ab841db47b1f25dc1b281efe8720fccf","profile_id":"fcfa551157b8bd03bccaffe79da056e6","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798614620.3985398,"ended_at":null,"message":{"id":"ab841db47b1f25dc1b281efe8720fccf","parent_id":"d206d2e4b6892222425a95ec9a115c2c","sibling_ids":["ab841db47b1f25dc1b281efe8720fccf"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798614620.3966012}}]]');
INSERT INTO public.events VALUES (14, '76b5a220f61fb7c2936ae15b43b19c9a', 3, '[[2,"message",{"id":"6c3142cf06d478a170cec8ca5764880f","parent_id":"ab841db47b1f25dc1b281efe8720fccf","sibling_ids":["6c3142cf06d478a170cec8ca5764880f"],"role":"assistant","parts":[{"type":"tool_call","call_id":"call_7046718558157","name":"write","arguments":{"text":"b"}}],"turn_id":"76b5a220f61fb7c2936ae15b43b19c9a","origin":null,"created_at":1798614620.4184227}],[3,"tool_call",{"type":"tool_call","call_id":"call_7046718558157","name":"write","arguments":{"text":"b"}}]]');
INSERT INTO public.events VALUES (15, '76b5a220f61fb7c2936ae15b43b19c9a', 4, '[[4,"tool_start",{"call_id":"call_7046718558157"}]]');
INSERT INTO public.events VALUES (16, '76b5a220f61fb7c2936ae15b43b19c9a', 6, '[[5,"message",{"id":"dc891649320808aad5b462fad08edf68","parent_id":"6c3142cf06d478a170cec8ca5764880f","sibling_ids":["dc891649320808aad5b462fad08edf68"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_7046718558157","outcome":"ok","text":"ran write","changes":true,"duration_ms":15}],"turn_id":"76b5a220f61fb7c2936ae15b43b19c9a","origin":null,"created_at":1798614620.4448924}],[6,"tool_result",{"type":"tool_result","call_id":"call_7046718558157","outcome":"ok","text":"ran write","changes":true,"duration_ms":15}]]');
INSERT INTO public.events VALUES (17, '76b5a220f61fb7c2936ae15b43b19c9a', 7, '[[7,"done",{"id":"76b5a220f61fb7c2936ae15b43b19c9a","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"ab841db47b1f25dc1b281efe8720fccf","profile_id":"fcfa551157b8bd03bccaffe79da056e6","status":"failed","error":{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. Edit the profile and add one."},"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"fcfa551157b8bd03bccaffe79da056e6","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.4133008,"first_token_ms":null,"duration_ms":5,"message_id":"6c3142cf06d478a170cec8ca5764880f"}],"notices":[],"settled_event":7,"created_at":1798614620.3985398,"ended_at":1798614620.4574735}]]');
INSERT INTO public.events VALUES (18, '93ccd656ac1dd8c905a95b052f7b9fa5', 1, '[[1,"turn",{"id":"93ccd656ac1dd8c905a95b052f7b9fa5","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"ab841db47b1f25dc1b281efe8720fccf","profile_id":"fcfa551157b8bd03bccaffe79da056e6","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798614620.469073,"ended_at":null,"message":{"id":"ab841db47b1f25dc1b281efe8720fccf","parent_id":"d206d2e4b6892222425a95ec9a115c2c","sibling_ids":["ab841db47b1f25dc1b281efe8720fccf"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798614620.3966012}}]]');
INSERT INTO public.events VALUES (19, '93ccd656ac1dd8c905a95b052f7b9fa5', 4, '[[2,"delta",{"text":"Written once"}],[3,"message",{"id":"067087218138d797083f1fbc6bb82e69","parent_id":"dc891649320808aad5b462fad08edf68","sibling_ids":["067087218138d797083f1fbc6bb82e69"],"role":"assistant","parts":[{"type":"text","text":"Written once"}],"turn_id":"93ccd656ac1dd8c905a95b052f7b9fa5","origin":null,"created_at":1798614620.4847715}],[4,"done",{"id":"93ccd656ac1dd8c905a95b052f7b9fa5","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"ab841db47b1f25dc1b281efe8720fccf","profile_id":"fcfa551157b8bd03bccaffe79da056e6","status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":499,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000515,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"fcfa551157b8bd03bccaffe79da056e6","model":"spare","usage":{"input_tokens":499,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000515,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.4812858,"first_token_ms":3,"duration_ms":3,"message_id":"067087218138d797083f1fbc6bb82e69"}],"notices":[],"settled_event":4,"created_at":1798614620.469073,"ended_at":1798614620.4848711}]]');
INSERT INTO public.events VALUES (20, '3f2cbc848d128d3174edf42281abc48e', 1, '[[1,"turn",{"id":"3f2cbc848d128d3174edf42281abc48e","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"fb6d5345821d13e850be710f1a2d109d","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798614620.5023239,"ended_at":null,"message":{"id":"fb6d5345821d13e850be710f1a2d109d","parent_id":"067087218138d797083f1fbc6bb82e69","sibling_ids":["fb6d5345821d13e850be710f1a2d109d"],"role":"user","parts":[{"type":"text","text":"Fail"}],"turn_id":null,"origin":null,"created_at":1798614620.5000095}}]]');
INSERT INTO public.events VALUES (21, '3f2cbc848d128d3174edf42281abc48e', 2, '[[2,"done",{"id":"3f2cbc848d128d3174edf42281abc48e","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"fb6d5345821d13e850be710f1a2d109d","profile_id":null,"status":"failed","error":{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Edit the profile and check its key."},"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":2,"created_at":1798614620.5023239,"ended_at":1798614620.5193744}]]');
INSERT INTO public.events VALUES (22, '350947bc183b7c4572293424401bf3f7', 1, '[[1,"turn",{"id":"350947bc183b7c4572293424401bf3f7","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"7e9481d29dc16c50cc7b43434299593d","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798614620.5370386,"ended_at":null,"message":{"id":"7e9481d29dc16c50cc7b43434299593d","parent_id":"fb6d5345821d13e850be710f1a2d109d","sibling_ids":["7e9481d29dc16c50cc7b43434299593d"],"role":"user","parts":[{"type":"text","text":"Stop"}],"turn_id":null,"origin":null,"created_at":1798614620.5339975}}]]');
INSERT INTO public.events VALUES (23, '350947bc183b7c4572293424401bf3f7', 4, '[[2,"delta",{"text":"Half of it"}],[3,"message",{"id":"5f01972b6e468acd73002190d0300357","parent_id":"7e9481d29dc16c50cc7b43434299593d","sibling_ids":["5f01972b6e468acd73002190d0300357"],"role":"assistant","parts":[{"type":"text","text":"Half of it"}],"turn_id":"350947bc183b7c4572293424401bf3f7","origin":null,"created_at":1798614620.5560958}],[4,"done",{"id":"350947bc183b7c4572293424401bf3f7","conversation_id":"939d6a261663c23876cfafce58977da1","message_id":"7e9481d29dc16c50cc7b43434299593d","profile_id":null,"status":"stopped","error":null,"finish":"cut_off","arena":null,"approval":null,"usage":{"input_tokens":531,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000547,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":531,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000547,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.5495174,"first_token_ms":3,"duration_ms":6,"message_id":"5f01972b6e468acd73002190d0300357"}],"notices":[],"settled_event":4,"created_at":1798614620.5370386,"ended_at":1798614620.5561342}]]');
INSERT INTO public.messages VALUES (1, '611f0ae585f7804ce14d3d06c7c57a7c', '939d6a261663c23876cfafce58977da1', NULL, 'user', NULL, NULL, 1798614619.9060967, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}]');
INSERT INTO public.messages VALUES (2, 'd76b2e7f5aa42047f3fe137182dbfed0', '939d6a261663c23876cfafce58977da1', '611f0ae585f7804ce14d3d06c7c57a7c', 'assistant', 'fbe27993840af57e2e6d5857726d0768', NULL, 1798614620.1813917, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":{"protocol":"openai","reasoning_content":true,"calls":[{"id":"call_7046480298088","extra_content":null}]}}', '[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_7046480298088","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]');
INSERT INTO public.messages VALUES (3, '0cba68a96f49e9ed3eeeb08ad125be59', '939d6a261663c23876cfafce58977da1', 'd76b2e7f5aa42047f3fe137182dbfed0', 'tool', 'fbe27993840af57e2e6d5857726d0768', NULL, 1798614620.216201, NULL, NULL, '[{"type":"tool_result","call_id":"call_7046480298088","outcome":"ok","text":"ran write","changes":true,"duration_ms":19}]');
INSERT INTO public.messages VALUES (4, 'd61a1b7f34ee28d8bd9c3c406239f2a9', '939d6a261663c23876cfafce58977da1', '0cba68a96f49e9ed3eeeb08ad125be59', 'assistant', 'fbe27993840af57e2e6d5857726d0768', NULL, 1798614620.2250245, '{"issuer":"openai http://model.invalid/v1 scripted","through":null,"reported":900,"estimated":2044,"size":{"words":116,"tools":44,"passing":1639}}', '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"In **euros**."}]');
INSERT INTO public.messages VALUES (5, '4e49fb53538d81897c87f6916665e35f', '939d6a261663c23876cfafce58977da1', 'd61a1b7f34ee28d8bd9c3c406239f2a9', 'user', NULL, NULL, 1798614620.241818, NULL, NULL, '[{"type":"text","text":"And the mean?"}]');
INSERT INTO public.messages VALUES (6, 'b4c471e7dfdb2e17a4b268af51ae7fef', '939d6a261663c23876cfafce58977da1', '4e49fb53538d81897c87f6916665e35f', 'assistant', '232d6bab1c705c3f0058a3047585db42', NULL, 1798614620.2628257, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A first try"}]');
INSERT INTO public.messages VALUES (7, 'c60f2fd5b52e676edda77d802b55e13b', '939d6a261663c23876cfafce58977da1', '4e49fb53538d81897c87f6916665e35f', 'assistant', 'ddebe1443b51602b96f96351cce52841', NULL, 1798614620.2958996, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}]');
INSERT INTO public.messages VALUES (8, 'd5967f1ad75c04992007a51b4220743e', '939d6a261663c23876cfafce58977da1', 'c60f2fd5b52e676edda77d802b55e13b', 'user', NULL, NULL, 1798614620.3382475, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}]');
INSERT INTO public.messages VALUES (9, '16d04606838b146d2addf4660bd85de5', '939d6a261663c23876cfafce58977da1', 'd5967f1ad75c04992007a51b4220743e', 'assistant', '8069d0f2c653296b1447ae193390138b', NULL, 1798614620.3601167, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (10, 'd206d2e4b6892222425a95ec9a115c2c', '939d6a261663c23876cfafce58977da1', 'd5967f1ad75c04992007a51b4220743e', 'assistant', '8069d0f2c653296b1447ae193390138b', NULL, 1798614620.362838, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (11, 'ab841db47b1f25dc1b281efe8720fccf', '939d6a261663c23876cfafce58977da1', 'd206d2e4b6892222425a95ec9a115c2c', 'user', NULL, NULL, 1798614620.3966012, NULL, NULL, '[{"type":"text","text":"Write it down"}]');
INSERT INTO public.messages VALUES (12, '6c3142cf06d478a170cec8ca5764880f', '939d6a261663c23876cfafce58977da1', 'ab841db47b1f25dc1b281efe8720fccf', 'assistant', '76b5a220f61fb7c2936ae15b43b19c9a', NULL, 1798614620.4184227, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":{"protocol":"openai","calls":[{"id":"call_7046718558157","extra_content":null}]}}', '[{"type":"tool_call","call_id":"call_7046718558157","name":"write","arguments":{"text":"b"}}]');
INSERT INTO public.messages VALUES (13, 'dc891649320808aad5b462fad08edf68', '939d6a261663c23876cfafce58977da1', '6c3142cf06d478a170cec8ca5764880f', 'tool', '76b5a220f61fb7c2936ae15b43b19c9a', NULL, 1798614620.4448924, NULL, NULL, '[{"type":"tool_result","call_id":"call_7046718558157","outcome":"ok","text":"ran write","changes":true,"duration_ms":15}]');
INSERT INTO public.messages VALUES (14, '067087218138d797083f1fbc6bb82e69', '939d6a261663c23876cfafce58977da1', 'dc891649320808aad5b462fad08edf68', 'assistant', '93ccd656ac1dd8c905a95b052f7b9fa5', NULL, 1798614620.4847715, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"Written once"}]');
INSERT INTO public.messages VALUES (15, 'fb6d5345821d13e850be710f1a2d109d', '939d6a261663c23876cfafce58977da1', '067087218138d797083f1fbc6bb82e69', 'user', NULL, NULL, 1798614620.5000095, NULL, NULL, '[{"type":"text","text":"Fail"}]');
INSERT INTO public.messages VALUES (16, '7e9481d29dc16c50cc7b43434299593d', '939d6a261663c23876cfafce58977da1', 'fb6d5345821d13e850be710f1a2d109d', 'user', NULL, NULL, 1798614620.5339975, NULL, NULL, '[{"type":"text","text":"Stop"}]');
INSERT INTO public.messages VALUES (17, '5f01972b6e468acd73002190d0300357', '939d6a261663c23876cfafce58977da1', '7e9481d29dc16c50cc7b43434299593d', 'assistant', '350947bc183b7c4572293424401bf3f7', NULL, 1798614620.5560958, NULL, NULL, '[{"type":"text","text":"Half of it"}]');
INSERT INTO public.profiles VALUES ('fcfa551157b8bd03bccaffe79da056e6', 'analyst', '{"name":"Spare","base_url":"http://model.invalid/v1","model":"spare","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', false, '[]', '{}', 1798614619.6080208);
INSERT INTO public.profiles VALUES ('185f89bc445256ffe4f0b6616ef796e8', 'analyst', '{"name":"Scripted","base_url":"http://model.invalid/v1","model":"scripted","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', true, '["X-Team"]', '{}', 1798614619.6223316);
INSERT INTO public.requests VALUES (1, 'analyst', 1798614620.1713927, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true, false);
INSERT INTO public.requests VALUES (2, 'analyst', 1798614620.2205837, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, true, true);
INSERT INTO public.requests VALUES (3, 'analyst', 1798614620.2588155, 'answer', 'scripted', 2066, 4, 0, 0, 0.002082, true, false);
INSERT INTO public.requests VALUES (4, 'analyst', 1798614620.2918344, 'answer', 'scripted', 2066, 14, 0, 0, 0.002122, true, false);
INSERT INTO public.requests VALUES (5, 'analyst', 1798614620.3110623, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true, false);
INSERT INTO public.requests VALUES (6, 'analyst', 1798614620.3505428, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (7, 'analyst', 1798614620.3535864, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (8, 'analyst', 1798614620.4133008, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true, false);
INSERT INTO public.requests VALUES (9, 'analyst', 1798614620.4812858, 'answer', 'spare', 499, 4, 0, 0, 0.000515, true, false);
INSERT INTO public.requests VALUES (10, 'analyst', 1798614620.5495174, 'answer', 'scripted', 531, 4, 0, 0, 0.000547, true, false);
INSERT INTO public.requests VALUES (11, 'analyst', 1798614620.6039767, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true, false);
INSERT INTO public.requests VALUES (12, 'analyst', 1798614620.6339948, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, true, true);
INSERT INTO public.requests VALUES (13, 'analyst', 1798614620.670259, 'answer', 'scripted', 2066, 4, 0, 0, 0.002082, true, false);
INSERT INTO public.requests VALUES (14, 'analyst', 1798614620.6971483, 'answer', 'scripted', 2066, 14, 0, 0, 0.002122, true, false);
INSERT INTO public.requests VALUES (15, 'analyst', 1798614620.7140298, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true, false);
INSERT INTO public.requests VALUES (16, 'analyst', 1798614620.7437053, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (17, 'analyst', 1798614620.7468634, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (18, 'analyst', 1798614620.7900677, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true, false);
INSERT INTO public.requests VALUES (19, 'analyst', 1798614620.8438036, 'answer', 'spare', 499, 4, 0, 0, 0.000515, true, false);
INSERT INTO public.requests VALUES (20, 'analyst', 1798614620.9077566, 'answer', 'scripted', 531, 4, 0, 0, 0.000547, true, false);
INSERT INTO public.search_texts VALUES (1, '939d6a261663c23876cfafce58977da1', NULL, 'sales, 销售 📈
,售销📈');
INSERT INTO public.search_texts VALUES (2, '939d6a261663c23876cfafce58977da1', '611f0ae585f7804ce14d3d06c7c57a7c', 'how is revenue counted?
?');
INSERT INTO public.search_texts VALUES (3, '939d6a261663c23876cfafce58977da1', 'd76b2e7f5aa42047f3fe137182dbfed0', 'noting it
');
INSERT INTO public.search_texts VALUES (4, '939d6a261663c23876cfafce58977da1', 'd61a1b7f34ee28d8bd9c3c406239f2a9', 'in **euros**.
*.');
INSERT INTO public.search_texts VALUES (5, '939d6a261663c23876cfafce58977da1', '4e49fb53538d81897c87f6916665e35f', 'and the mean?
?');
INSERT INTO public.search_texts VALUES (6, '939d6a261663c23876cfafce58977da1', 'b4c471e7dfdb2e17a4b268af51ae7fef', 'a first try
');
INSERT INTO public.search_texts VALUES (7, '939d6a261663c23876cfafce58977da1', 'c60f2fd5b52e676edda77d802b55e13b', 'a second try:
```python
sales.mean()
```
().:`');
INSERT INTO public.search_texts VALUES (8, '939d6a261663c23876cfafce58977da1', 'd5967f1ad75c04992007a51b4220743e', 'which is better?
?');
INSERT INTO public.search_texts VALUES (9, '939d6a261663c23876cfafce58977da1', '16d04606838b146d2addf4660bd85de5', 'ok
');
INSERT INTO public.search_texts VALUES (10, '939d6a261663c23876cfafce58977da1', 'd206d2e4b6892222425a95ec9a115c2c', 'ok
');
INSERT INTO public.search_texts VALUES (11, '939d6a261663c23876cfafce58977da1', 'ab841db47b1f25dc1b281efe8720fccf', 'write it down
');
INSERT INTO public.search_texts VALUES (12, '939d6a261663c23876cfafce58977da1', '067087218138d797083f1fbc6bb82e69', 'written once
');
INSERT INTO public.search_texts VALUES (13, '939d6a261663c23876cfafce58977da1', 'fb6d5345821d13e850be710f1a2d109d', 'fail
');
INSERT INTO public.search_texts VALUES (14, '939d6a261663c23876cfafce58977da1', '7e9481d29dc16c50cc7b43434299593d', 'stop
');
INSERT INTO public.search_texts VALUES (15, '939d6a261663c23876cfafce58977da1', '5f01972b6e468acd73002190d0300357', 'half of it
');
INSERT INTO public.secrets VALUES ('analyst', 'profile 185f89bc445256ffe4f0b6616ef796e8', '\x4fa880bddcfe6f62727855ea8bea4b17940e8e836e8a3cb1a885ff3322fd0aa4735f9df5b7d47586e539def66c4ab245a7a8a559559c20ada9eaa6f2efd6346e1897c147b85079ce39f4d8ae6d06f08b47de93588769a7');
INSERT INTO public.shares VALUES ('8a037e9d17a6b9513e13533914e0771b', '3e5cc8019a3db7c332ccffd077bd8ba670ac7326', 'analyst', '939d6a261663c23876cfafce58977da1', 'Sales, 销售 📈', '[]', 15, true, false, false, 1798614620.9443984, NULL, '\x7b0a2022666f726d6174223a20226a7570797465722d686f737465642d63686174222c0a202276657273696f6e223a20312c0a20227469746c65223a202253616c65732c20e99480e594ae20f09f9388222c0a202274616773223a205b5d2c0a202273797374656d5f70726f6d7074223a206e756c6c2c0a20226d65737361676573223a205b0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383631343631392e393036303936372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022696d616765222c0a2020202020226174746163686d656e745f6964223a20226334313463643065323034646539373466373337353363376532386437363338222c0a2020202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202020226e616d65223a2022706c6f742e706e67220a202020207d2c0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022486f7720697320726576656e756520636f756e7465643f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383631343632302e313831333931372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224e6f74696e67206974220a202020207d2c0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f37303436343830323938303838222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202261220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383631343632302e3231363230312c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f37303436343830323938303838222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2031390a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383631343632302e323235303234352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022496e202a2a6575726f732a2a2e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383631343632302e3234313831382c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022416e6420746865206d65616e3f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383631343632302e323935383939362c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202241207365636f6e64207472793a5c6e5c6e606060707974686f6e5c6e73616c65732e6d65616e28295c6e606060220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383631343632302e333338323437352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225768696368206973206265747465723f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383631343632302e3336323833382c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20226f6b220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383631343632302e333936363031322c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022577269746520697420646f776e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383631343632302e343138343232372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f37303436373138353538313537222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202262220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383631343632302e343434383932342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f37303436373138353538313537222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2031350a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383631343632302e343834373731352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225772697474656e206f6e6365220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383631343632302e353030303039352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224661696c220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383631343632302e353333393937352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202253746f70220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383631343632302e353536303935382c0a20202022756e66696e6973686564223a20747275652c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202248616c66206f66206974220a202020207d0a2020205d0a20207d0a205d2c0a202273756d6d617279223a206e756c6c2c0a2022696d61676573223a207b0a2020226334313463643065323034646539373466373337353363376532386437363338223a207b0a202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202264617461223a20226956424f5277304b47676f414141414e5355684555674141414145414141414243415941414141664663534a4141414144556c4551565234326d50387a3842514477414568514741684b6d4d495141414141424a52553545726b4a6767673d3d220a20207d0a207d0a7d0a');
INSERT INTO public.tags VALUES ('939d6a261663c23876cfafce58977da1', 'work');
INSERT INTO public.turns VALUES ('fbe27993840af57e2e6d5857726d0768', 'analyst', '939d6a261663c23876cfafce58977da1', '611f0ae585f7804ce14d3d06c7c57a7c', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.1713927,"first_token_ms":7,"duration_ms":9,"message_id":"d76b2e7f5aa42047f3fe137182dbfed0"},{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":true,"only_cost_estimated":true},"started_at":1798614620.2205837,"first_token_ms":3,"duration_ms":4,"message_id":"d61a1b7f34ee28d8bd9c3c406239f2a9"}]', '[]', NULL, NULL, NULL, 13, 1798614619.9127216, 1798614620.225145, 'host 31016 04c421531e261f5671043433e352dc7e', 1798614630.2256618, false, NULL, NULL);
INSERT INTO public.turns VALUES ('232d6bab1c705c3f0058a3047585db42', 'analyst', '939d6a261663c23876cfafce58977da1', '4e49fb53538d81897c87f6916665e35f', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":2066,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002082,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.2588155,"first_token_ms":3,"duration_ms":4,"message_id":"b4c471e7dfdb2e17a4b268af51ae7fef"}]', '[]', NULL, NULL, NULL, 4, 1798614620.2450943, 1798614620.2629201, 'host 31016 04c421531e261f5671043433e352dc7e', 1798614630.2635064, false, NULL, NULL);
INSERT INTO public.turns VALUES ('ddebe1443b51602b96f96351cce52841', 'analyst', '939d6a261663c23876cfafce58977da1', '4e49fb53538d81897c87f6916665e35f', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":2066,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002122,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.2918344,"first_token_ms":3,"duration_ms":4,"message_id":"c60f2fd5b52e676edda77d802b55e13b"}]', '[]', NULL, NULL, NULL, 4, 1798614620.2788403, 1798614620.295997, 'host 31016 04c421531e261f5671043433e352dc7e', 1798614630.2966137, false, NULL, NULL);
INSERT INTO public.turns VALUES ('8069d0f2c653296b1447ae193390138b', 'analyst', '939d6a261663c23876cfafce58977da1', 'd5967f1ad75c04992007a51b4220743e', NULL, 'completed', NULL, NULL, '[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.3505428,"first_token_ms":8,"duration_ms":9,"message_id":"16d04606838b146d2addf4660bd85de5"},{"purpose":"answer","profile_id":"fcfa551157b8bd03bccaffe79da056e6","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.3535864,"first_token_ms":8,"duration_ms":9,"message_id":"d206d2e4b6892222425a95ec9a115c2c"}]', '[]', '{"sides":[{"profile_id":"185f89bc445256ffe4f0b6616ef796e8","name":"Scripted","model":"scripted","message_id":"16d04606838b146d2addf4660bd85de5","error":null},{"profile_id":"fcfa551157b8bd03bccaffe79da056e6","name":"Spare","model":"spare","message_id":"d206d2e4b6892222425a95ec9a115c2c","error":null}],"vote":"second"}', NULL, NULL, 8, 1798614620.342232, 1798614620.3629692, 'host 31016 04c421531e261f5671043433e352dc7e', 1798614630.3637042, false, NULL, NULL);
INSERT INTO public.turns VALUES ('76b5a220f61fb7c2936ae15b43b19c9a', 'analyst', '939d6a261663c23876cfafce58977da1', 'ab841db47b1f25dc1b281efe8720fccf', NULL, 'failed', '{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. Edit the profile and add one."}', 'stop', '[{"purpose":"answer","profile_id":"fcfa551157b8bd03bccaffe79da056e6","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.4133008,"first_token_ms":null,"duration_ms":5,"message_id":"6c3142cf06d478a170cec8ca5764880f"}]', '[]', NULL, NULL, NULL, 7, 1798614620.3985398, 1798614620.4574735, 'host 31016 04c421531e261f5671043433e352dc7e', 1798614630.4579175, false, NULL, 'fcfa551157b8bd03bccaffe79da056e6');
INSERT INTO public.turns VALUES ('93ccd656ac1dd8c905a95b052f7b9fa5', 'analyst', '939d6a261663c23876cfafce58977da1', 'ab841db47b1f25dc1b281efe8720fccf', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"fcfa551157b8bd03bccaffe79da056e6","model":"spare","usage":{"input_tokens":499,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000515,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.4812858,"first_token_ms":3,"duration_ms":3,"message_id":"067087218138d797083f1fbc6bb82e69"}]', '[]', NULL, NULL, NULL, 4, 1798614620.469073, 1798614620.4848711, 'host 31016 04c421531e261f5671043433e352dc7e', 1798614630.4853127, false, NULL, 'fcfa551157b8bd03bccaffe79da056e6');
INSERT INTO public.turns VALUES ('3f2cbc848d128d3174edf42281abc48e', 'analyst', '939d6a261663c23876cfafce58977da1', 'fb6d5345821d13e850be710f1a2d109d', NULL, 'failed', '{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Edit the profile and check its key."}', NULL, '[]', '[]', NULL, NULL, NULL, 2, 1798614620.5023239, 1798614620.5193744, 'host 31016 04c421531e261f5671043433e352dc7e', 1798614630.5197604, false, NULL, NULL);
INSERT INTO public.turns VALUES ('350947bc183b7c4572293424401bf3f7', 'analyst', '939d6a261663c23876cfafce58977da1', '7e9481d29dc16c50cc7b43434299593d', NULL, 'stopped', NULL, 'cut_off', '[{"purpose":"answer","profile_id":"185f89bc445256ffe4f0b6616ef796e8","model":"scripted","usage":{"input_tokens":531,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000547,"estimated":true,"only_cost_estimated":false},"started_at":1798614620.5495174,"first_token_ms":3,"duration_ms":6,"message_id":"5f01972b6e468acd73002190d0300357"}]', '[]', NULL, NULL, NULL, 4, 1798614620.5370386, 1798614620.5561342, 'host 31016 04c421531e261f5671043433e352dc7e', 1798614630.556639, false, NULL, NULL);
INSERT INTO public.votes VALUES ('8069d0f2c653296b1447ae193390138b', 'analyst', 'scripted', 'spare', 'second');
INSERT INTO public.votes VALUES ('60d3766dad47a8c9c43aa6ad93c110c2', 'analyst', 'scripted', 'spare', 'second');
SELECT pg_catalog.setval('public.cuts_number_seq', 1, true);
SELECT pg_catalog.setval('public.events_number_seq', 23, true);
SELECT pg_catalog.setval('public.messages_number_seq', 17, true);
SELECT pg_catalog.setval('public.requests_number_seq', 20, true);
SELECT pg_catalog.setval('public.search_texts_number_seq', 15, true);
SELECT pg_catalog.setval('public.turn_starts_number_seq', 1, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);
ALTER TABLE ONLY public.archives
    ADD CONSTRAINT archives_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT attachments_pkey PRIMARY KEY (conversation_id, id);
ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (through);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.cuts
    ADD CONSTRAINT cuts_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (owner, name);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_id_key UNIQUE (id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.notebook_calls
    ADD CONSTRAINT notebook_calls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT profiles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.search_texts
    ADD CONSTRAINT search_texts_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (owner, name);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_token_key UNIQUE (token);
ALTER TABLE ONLY public.tags
    ADD CONSTRAINT tags_pkey PRIMARY KEY (conversation_id, tag);
ALTER TABLE ONLY public.turn_starts
    ADD CONSTRAINT turn_starts_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.votes
    ADD CONSTRAINT votes_pkey PRIMARY KEY (turn_id);
CREATE INDEX archives_in_order ON public.archives USING btree (owner, archived_at, id);
CREATE INDEX conversations_by_notebook ON public.conversations USING btree (owner, notebook);
CREATE INDEX conversations_in_order ON public.conversations USING btree (owner, pinned, updated_at, id);
CREATE INDEX cuts_by_id ON public.cuts USING btree (id, job_id);
CREATE INDEX cuts_in_order ON public.cuts USING btree (job_id, number);
CREATE INDEX events_in_order ON public.events USING btree (turn_id, last_id);
CREATE INDEX ix_checkpoints_conversation_id ON public.checkpoints USING btree (conversation_id);
CREATE INDEX ix_jobs_conversation_id ON public.jobs USING btree (conversation_id);
CREATE INDEX ix_notebook_calls_turn_id ON public.notebook_calls USING btree (turn_id);
CREATE INDEX ix_profiles_owner ON public.profiles USING btree (owner);
CREATE INDEX ix_reservations_owner ON public.reservations USING btree (owner);
CREATE INDEX ix_search_texts_conversation_id ON public.search_texts USING btree (conversation_id);
CREATE INDEX ix_search_texts_message_id ON public.search_texts USING btree (message_id);
CREATE INDEX ix_shares_conversation_id ON public.shares USING btree (conversation_id);
CREATE INDEX ix_shares_expires_at ON public.shares USING btree (expires_at);
CREATE INDEX ix_shares_owner ON public.shares USING btree (owner);
CREATE INDEX ix_turns_message_id ON public.turns USING btree (message_id);
CREATE INDEX ix_votes_owner ON public.votes USING btree (owner);
CREATE INDEX messages_by_parent ON public.messages USING btree (conversation_id, parent_id);
CREATE UNIQUE INDEX one_running_turn ON public.turns USING btree (conversation_id) WHERE (ended_at IS NULL);
CREATE INDEX requests_in_order ON public.requests USING btree (owner, at);
CREATE INDEX search_index ON public.search_texts USING gin (folded public.gin_trgm_ops);
CREATE INDEX turn_starts_in_order ON public.turn_starts USING btree (owner, at);
CREATE UNIQUE INDEX turns_by_request ON public.turns USING btree (conversation_id, request_id);
ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT attachments_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_through_fkey FOREIGN KEY (through) REFERENCES public.messages(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cuts
    ADD CONSTRAINT cuts_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_turn_id_fkey FOREIGN KEY (turn_id) REFERENCES public.turns(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.notebook_calls
    ADD CONSTRAINT notebook_calls_turn_id_fkey FOREIGN KEY (turn_id) REFERENCES public.turns(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.search_texts
    ADD CONSTRAINT search_texts_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.search_texts
    ADD CONSTRAINT search_texts_message_id_fkey FOREIGN KEY (message_id) REFERENCES public.messages(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tags
    ADD CONSTRAINT tags_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.turns
    ADD CONSTRAINT turns_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.turns
    ADD CONSTRAINT turns_message_id_fkey FOREIGN KEY (message_id) REFERENCES public.messages(id) ON DELETE CASCADE;
