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
    estimated boolean NOT NULL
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
INSERT INTO public.archives VALUES ('a4730bd3021d44008d1bbe93fa6bed7d', 'analyst', 'Put away', 'put away', 1798552930.7925115, 17, 3092, '\x28b52ffd649946356000ea8d80183a604b9236300cc3300c003f0cb11165b535b2dc435236da41ba49ae5c520261848ffeff4514040da3d89316cb95bdb9b2f7adcf7f8250104ccf0a860172015801ff7044bfd71f0902008447c33430af38938ea23c01087485d628a10235245b23d3c054dbfca1c9917f6953e36192f30d7d89bf7033f8eb8038ae2f0bc5b5bed8679a6abfe10cf30f64c15aa9e4985c1a24295ead187bed12e36d944e3e6c3e573f84493e8498655268498896e3b41289b7c8d6e52d6d2ef30d066f9173fd915ce6596b841a1053ff267682815092ef881edfbb4d6d6835fd887a19b75968a2f8ad17891d678a6ab1235f30b6638f154b114a065b369ffe0a12512b5c2011b64e204cc32fa5c9827c632f42e1137e6e5301516e72918a73166a7d06feb83f9f61c09fb0cf30e42bd099444ec0903f5115c5eb6d1c71896a97c5194aad974161fdf168986fc8065680c84703f3b752e44c701c906fc857262a8d705a19fbcb5d1ed52e8cc75f86827946511a7a1c10e5657d20e7f04c8ddcfa46f0a9c64fa2c9df90c1d8f339533261bc92cc6a17e4300d9adcfb0c72ce6283ebb4c6741c105a13c6be047216129097481cd1fab9ee8801c8bf4c750460ff522ccd05c87140ae3f6c9dc8596c1016586001a58052e040616b7c8631bfc6544253b2e6a07f4bac976b3c559cfe2aad7e6caaf68fa59e2e71fce5f13537337a0691cb14110a7bcf656c32cf437a8b557ae93fdf5337778a0db6395921f88d55cff76d00eaff38efb847d287f6dc42e9b96c84e4af185b39c7ce719b523e47113546aa91d368aa75dc8608112244383401e71abba7a693ee5145c55cb6f6964bec3ca5e27fe9dcb107c33692ba231eea36a2d6789b7a958679ebde438ddb8cce3f612f09a1640ed1e2d76a3dc4afa2820ab737834b194a8df5fa7589fc5d121b99932426c84471099a344c98e0b0dceb3889d35faafd86611204798f60fb863c29955a7b682a768cdf45861a6b8dfcb2249489b6a94cc5f1a661bbb1a65a63ac1d6249513cdee4d4061e0d9ad0caf8db4bfd3209c378536fa5895e7a7be2774a415792e7b7e6204b6a4d7edb30fe0f0a5796b7346924b6dac6fa32809da80834dcaa3c9c36e83281e189fcc75bcdc9a7dec5c5dc72935dbf64a41ec9c889e3a5010f22c40aa5955cbfb99644663d5371041ab3ebc578ba77a8276bcf6ece46b0b9a79be9dd3be9e4522f067ecfe162861e6b0ab67b6f08113b34e1734c49dc80d75a6bdccc4d2a7ecdd78bcc9674e4a85fbf08a73b7edfcd95f3c41079e396e68c0cae6748211f693df46ff76a4edcd1cdf8aee77a3f976ac422fbafe7097b3229d5eae6d65bd2c1f606677a5f8ef17c2e2db892a767d994af6ff2d9dd4cac1a942cc27e7135042aa69811f76376dc6cb57f66dc2653d3796bc82c19317be513aad69a4e54796e7222688a35a7e5a63372c9128c891babc49473ce0ea6e59e620ead2615729139c73cf96caf79f162addd936829a8507b5c7229d520eb395f27c7b0297ef5b01d8411f5a1e5965bcfa537e7bf7bf8ce7562922562fefe90fd7b1f3a62e288a05f73292997a68cc97ba9d78c93cb6f664e2e46eca5285b832ec6c96d3d15e763c82664095bce6ee8d46c0040a014d0eab8144b8b8a45c559549cb3400410a0d1682810612158860b0a58488081c7028e87032c38201e260ab040e169f02a3c145f80c0028492a10005304403a6040f0450806864807064c0d0c0c3c3c3436d1cb0009ab8e000050812c435d56e318dbdb441d6a5495d5e724f256689a966ac99f15a6ccecab84d5c18b9c41ebfee27677cd0a36aae278bb2598c9c965250c2a89a64c5dce444c477c4e563f4732b3d32914eb9d6b8a9c7ccbc5c6baab14b8c13620c7153fc96ebc4e9b9c58c1b5adcf0b41e29fd48eae72612e23478c0c107d22974c0c107c7018084f85478e00104201c8a8f3809547838d40f73a94f1cc76d6812a1243e595a4f3de45609e49c05869709d3bd5a5bec3dd65e6ac5f0d983f1fd7c665eae165212564a0a2dc49d9c42ae31532f25d59e626da5464aa5e45062af31c73aadc42aa1b4b81f63891f52fc1a52ec49fa886a8aa924f18cfb31b99536c60839d78ce2f335424921d4aa1d6acbfa652aba134a129a75422618cad4c536cbf20c93d064da6aed23af2c8f1a91e6fa6516ad71428eb57c0e635b507e3fd9018256a0b2631084cc393322222292243906c2091294e250a0aa25f501da923883410b462218a18e80b60961709710ad7757d05e5a10855b416f624dc3bb090bb80c45859ef18e0b96501622b431ccdd920dd67810449d2478e89b89ce1e59984c8e16bdc2d96e19033ca565c9d0fb02ab0b2f8b844f41531bc8f8a3143cbbf1b56202a77674a93b6a6e017e62a9898384ba05f5c233f40d8087f20dce30eac4308447b8c60fa6d4cec4fa473325c196afe3cedd306dfb90852def9e02bd068af98ea8c0fadeb2c6814abf754745e1eb2b47f64b761257b469d1b33b915d6269cb0ba0fa53094e4304cd5bcae082a7691ee55155acc9b08ad970fff39dd1bc889c13b168cb65abd40d35be68e37202ad7eba251817a6a5c1a3de8a0aab5c84a313ca41ea35b33536006d66036f0e58e05c3900043f3a8bc1a4ccc16f38189f70b9737670cb123731b04a4c52f486f0158b67ba9a882e41e1662c6acbcbd42d2549d258f33049396236a1306fafa9d90c334f7b8206fb705db54b54bc35ac59c79a226b23dbd357e8e699512558125d2fb0823d063b8f33aa652aab5c4d5fc096286551a90cb61d96416194a339c9da4a0d882accc3192241bd50e395baa43bf763ccac23b3cab0bc27216b1eaaa799519bf702796395c01c07f4d4c66ea4cc2982190ac692ab6e22e6beb98c1333bbcccb6f51a4e0970baba021db92322467d62d8ab45af1411771162ac99841b0b8dd10db63dc22b73ad0913197de6890e796386e2a90687bec71a30ab2ecd53345ae5109b1a6668e416b76ac70caa58c9736bc9010e66719f694db1c8c2542d8297b471ade6ebca05d0a13a27151f2485deca8d39834719f4222a3f47fed9a581a720c42f9c66dc6b88ec5b0629f4ec5380207058971541e101fc6f586a28d1207ea1324c3b19f296a604cc11976f98c87582f803e21a1428fecf95e7140c798b96a0b1df0c2a38cc51105484b1dfc0573d68e20ce14b86c6421be175ab88dcff02785fa1a4598e5cb4609ac820717e3804982cdc0899e65ade1c0c1a4b49358510f1b731e1ab0802a41f4e62593119ae1c5127001a10fd91001481856b3ca4133b5cd0cc23c7dd828127c0a7ddc1b1ed3904e0b8db78aac482ae91a91c8806162a3ab27aaeee7ca4a42a445c197df4399d8c45f4cbc01c2f2a6602de73149b7e969115a5033724a326592db37491d01087ac5b430402094378ebd3c3af2b002ed0fd58f371410ff5030d0fa7256afe96ef55263efef35c99bd808272e84cc8e4e3af2727c0a3420d949fa1bf0bdefc0390102b32441730011aa4b13115f3cac50c4cb8ce83b10e8e4001cec1114005ba9dfb47c39304a03cdad5306340f1e210397b4b4b931c57e18498858375d50f79548414c0e938011b4560260e40052147f12d2b12325809b2afb5b6202503a5372562fec0615640a5f4661a0068c4b18a45bb41b971046e1ec93fcc77e5d69dcfc6df8ad97dff7e6221a160575f8a996d9fc2c16186e28c66e1b5729acde365e6008fac26bb59f79bab5ab161823e1d269bd2981b973802caa04bf2a6c044d5fc8a29bd831a96d48dad4124c4266d0a58bf68807ac62744fb5c902e544ae0dbf91e6bde5684f0732fd946f9a22d6060f2ae63d5a2d3e0bfc74b9d2f6e680341d76477f60cb06d24106cb7d8556e61ab739d272e8a93ced9129d961fabd4c57431b5384cce0e7f17f4cf301a67d8687e2215a3b691a33ce55210b2b094d67a93eb19d0366f5e4198191e8d0f10b91f903d05b68d79a752be70adb31f3ef7445122f99b65703fea5ba55244b0c843ada2cf1d5d8467cbd3f9df8f3acbd56ae4af801ac143ef29ad8b0af43d95e2216f522837fec0ea9a5024ea8a86059838ba4174d3483db456aa2ba9733d331cf64d26ab01ea2c74105dcf1cd734fc2fe463ad49e9c31dbbd1dbeef5c700f0209f01036a37644d2d1ac31ca0b0874c6c327762d3726624baa82de74ecce2b6d1e2168216b9f08cd591ed11efc0c66361d8b0077b121f80ad24790326023dcabc92b1c59a436a75a61bd1048515f11cd234644462102250d5a63d9a343d23e15988a4ff91be0c5c3a1aa38941e46e36c0fa64aa39312505a0196465411');
INSERT INTO public.attachments VALUES ('0b37aed2935d4fbfbd907ba3e662197a', 'c414cd0e204de974f73753c7e28d7638', 'image/png', '\x89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000d4944415478da63fccfc0500f000485018084a98c210000000049454e44ae426082');
INSERT INTO public.checkpoints VALUES ('5eca6411c3ee4642ae2a2d229c1f4324', '0b37aed2935d4fbfbd907ba3e662197a', '"Revenue is in euros."', 4, 31, true, 1798552929.683791);
INSERT INTO public.conversations VALUES ('0b37aed2935d4fbfbd907ba3e662197a', 'analyst', 'Sales, 销售 📈', true, true, '["work"]', NULL, '{"profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":null,"session_id":null,"system_prompt":null,"persona":null,"knowledge":["notes.md"],"budget":null,"summary_profile_id":null,"summary_prompt":null,"tool_approval":"auto","allowed_tools":[],"disabled_servers":[],"disabled_tools":[],"web_search":null,"web_fetch":null,"max_searches":3,"max_fetches":2,"web_prompt":null}', '5bc0c848de7d459d96a4fd22efa940a3', '{"input_tokens":9306,"output_tokens":88,"cached_tokens":100,"cache_write_tokens":0,"cost":0.009658,"estimated":true,"requests":10,"unreported":0,"searches":0,"fetches":0}', 31, 1798552928.8969173, 1798552929.9983764);
INSERT INTO public.documents VALUES ('analyst', 'default profile', '"25a8f9cb5b9e4f0d84628b09e37091f4"');
INSERT INTO public.documents VALUES ('analyst', 'instructions', '{"about":"An analyst","style":"Brief"}');
INSERT INTO public.documents VALUES ('analyst', 'prompts', '{"77b52622a49147afbec0e7672b086d6a":{"kind":"persona","name":"Reviewer","text":"Review the code.","opening":"","suggestions":["Any bugs?"]}}');
INSERT INTO public.documents VALUES ('analyst', 'memory', '{"text":"- Prefers polars","enabled":true,"pending":["Works with sales data"]}');
INSERT INTO public.events VALUES (1, '3bf6434547224855a95d782a6d671d8d', 1, '[[1,"turn",{"id":"3bf6434547224855a95d782a6d671d8d","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"45323f9f8813422d96e51968404cd263","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798552929.164853,"ended_at":null,"message":{"id":"45323f9f8813422d96e51968404cd263","parent_id":null,"sibling_ids":["45323f9f8813422d96e51968404cd263"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}],"turn_id":null,"origin":null,"created_at":1798552929.1454067}}]]');
INSERT INTO public.events VALUES (2, '3bf6434547224855a95d782a6d671d8d', 2, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]}]]');
INSERT INTO public.events VALUES (3, '3bf6434547224855a95d782a6d671d8d', 6, '[[3,"reasoning",{"text":"Hm"}],[4,"delta",{"text":"Noting it"}],[5,"message",{"id":"c44f1ec7e214483b9343941dc3f874e9","parent_id":"45323f9f8813422d96e51968404cd263","sibling_ids":["c44f1ec7e214483b9343941dc3f874e9"],"role":"assistant","parts":[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_15079001288545","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}],"turn_id":"3bf6434547224855a95d782a6d671d8d","origin":null,"created_at":1798552929.4909947}],[6,"tool_call",{"type":"tool_call","call_id":"call_15079001288545","name":"write","arguments":{"text":"a"}}]]');
INSERT INTO public.events VALUES (4, '3bf6434547224855a95d782a6d671d8d', 7, '[[7,"tool_start",{"call_id":"call_15079001288545"}]]');
INSERT INTO public.events VALUES (5, '3bf6434547224855a95d782a6d671d8d', 9, '[[8,"message",{"id":"977edf18debe4175a764d621aaba1404","parent_id":"c44f1ec7e214483b9343941dc3f874e9","sibling_ids":["977edf18debe4175a764d621aaba1404"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_15079001288545","outcome":"ok","text":"ran write","changes":true,"duration_ms":34}],"turn_id":"3bf6434547224855a95d782a6d671d8d","origin":null,"created_at":1798552929.542279}],[9,"tool_result",{"type":"tool_result","call_id":"call_15079001288545","outcome":"ok","text":"ran write","changes":true,"duration_ms":34}]]');
INSERT INTO public.events VALUES (6, '3bf6434547224855a95d782a6d671d8d', 12, '[[10,"delta",{"text":"In **euros**."}],[11,"message",{"id":"5eca6411c3ee4642ae2a2d229c1f4324","parent_id":"977edf18debe4175a764d621aaba1404","sibling_ids":["5eca6411c3ee4642ae2a2d229c1f4324"],"role":"assistant","parts":[{"type":"text","text":"In **euros**."}],"turn_id":"3bf6434547224855a95d782a6d671d8d","origin":null,"created_at":1798552929.5569239}],[12,"done",{"id":"3bf6434547224855a95d782a6d671d8d","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"45323f9f8813422d96e51968404cd263","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2859,"output_tokens":30,"cached_tokens":100,"cache_write_tokens":0,"cost":0.002979,"estimated":true,"requests":2,"unreported":0},"steps":[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true},"started_at":1798552929.480649,"first_token_ms":8,"duration_ms":10,"message_id":"c44f1ec7e214483b9343941dc3f874e9"},{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":false},"started_at":1798552929.5524285,"first_token_ms":2,"duration_ms":4,"message_id":"5eca6411c3ee4642ae2a2d229c1f4324"}],"notices":[],"settled_event":12,"created_at":1798552929.164853,"ended_at":1798552929.5570104}]]');
INSERT INTO public.events VALUES (7, '9ececd6c4fe34706b6fe3282ccbc8bb6', 1, '[[1,"turn",{"id":"9ececd6c4fe34706b6fe3282ccbc8bb6","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"d8125bf156d6436eb252b2804bffc4c7","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798552929.5923026,"ended_at":null,"message":{"id":"d8125bf156d6436eb252b2804bffc4c7","parent_id":"5eca6411c3ee4642ae2a2d229c1f4324","sibling_ids":["d8125bf156d6436eb252b2804bffc4c7"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798552929.590328}}]]');
INSERT INTO public.events VALUES (8, '9ececd6c4fe34706b6fe3282ccbc8bb6', 4, '[[2,"delta",{"text":"A first try"}],[3,"message",{"id":"7361718cbf1f45b0b6ab571c507fde69","parent_id":"d8125bf156d6436eb252b2804bffc4c7","sibling_ids":["7361718cbf1f45b0b6ab571c507fde69"],"role":"assistant","parts":[{"type":"text","text":"A first try"}],"turn_id":"9ececd6c4fe34706b6fe3282ccbc8bb6","origin":null,"created_at":1798552929.609233}],[4,"done",{"id":"9ececd6c4fe34706b6fe3282ccbc8bb6","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"d8125bf156d6436eb252b2804bffc4c7","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true},"started_at":1798552929.6049128,"first_token_ms":3,"duration_ms":4,"message_id":"7361718cbf1f45b0b6ab571c507fde69"}],"notices":[],"settled_event":4,"created_at":1798552929.5923026,"ended_at":1798552929.6093051}]]');
INSERT INTO public.events VALUES (9, 'b5a6f4ce207f45fd8f9c5deb8015c0b9', 1, '[[1,"turn",{"id":"b5a6f4ce207f45fd8f9c5deb8015c0b9","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"d8125bf156d6436eb252b2804bffc4c7","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798552929.635488,"ended_at":null,"message":{"id":"d8125bf156d6436eb252b2804bffc4c7","parent_id":"5eca6411c3ee4642ae2a2d229c1f4324","sibling_ids":["d8125bf156d6436eb252b2804bffc4c7"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798552929.590328}}]]');
INSERT INTO public.events VALUES (10, 'b5a6f4ce207f45fd8f9c5deb8015c0b9', 4, '[[2,"delta",{"text":"A second try:\n\n```python\nsales.mean()\n```"}],[3,"message",{"id":"5ea5b9127c7341b79328d804d759029d","parent_id":"d8125bf156d6436eb252b2804bffc4c7","sibling_ids":["7361718cbf1f45b0b6ab571c507fde69","5ea5b9127c7341b79328d804d759029d"],"role":"assistant","parts":[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}],"turn_id":"b5a6f4ce207f45fd8f9c5deb8015c0b9","origin":null,"created_at":1798552929.655683}],[4,"done",{"id":"b5a6f4ce207f45fd8f9c5deb8015c0b9","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"d8125bf156d6436eb252b2804bffc4c7","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true},"started_at":1798552929.6498017,"first_token_ms":5,"duration_ms":6,"message_id":"5ea5b9127c7341b79328d804d759029d"}],"notices":[],"settled_event":4,"created_at":1798552929.635488,"ended_at":1798552929.6557565}]]');
INSERT INTO public.events VALUES (11, 'dea0dda45f9942fd949300fa9120b87b', 1, '[[1,"turn",{"id":"dea0dda45f9942fd949300fa9120b87b","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"f57e97ff4b3241bc964f0e20ded65c67","profile_id":null,"status":"running","error":null,"finish":null,"arena":{"sides":[{"profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","name":"Scripted","model":"scripted","message_id":null,"error":null},{"profile_id":"b6222032a3444efe8cb85eb429186588","name":"Spare","model":"spare","message_id":null,"error":null}],"vote":null},"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798552929.7283752,"ended_at":null,"message":{"id":"f57e97ff4b3241bc964f0e20ded65c67","parent_id":"5ea5b9127c7341b79328d804d759029d","sibling_ids":["f57e97ff4b3241bc964f0e20ded65c67"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}],"turn_id":null,"origin":null,"created_at":1798552929.723815}}]]');
INSERT INTO public.events VALUES (12, 'dea0dda45f9942fd949300fa9120b87b', 8, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}],[3,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}],[4,"delta",{"text":"ok"}],[5,"rival",{"type":"delta","text":"ok"}],[6,"message",{"id":"9a2a521e1cdd479080e28527ffd399bd","parent_id":"f57e97ff4b3241bc964f0e20ded65c67","sibling_ids":["9a2a521e1cdd479080e28527ffd399bd","45ccecf1459944e3a1d9976e67330f0d"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"dea0dda45f9942fd949300fa9120b87b","origin":null,"created_at":1798552929.7476332}],[7,"message",{"id":"45ccecf1459944e3a1d9976e67330f0d","parent_id":"f57e97ff4b3241bc964f0e20ded65c67","sibling_ids":["9a2a521e1cdd479080e28527ffd399bd","45ccecf1459944e3a1d9976e67330f0d"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"dea0dda45f9942fd949300fa9120b87b","origin":null,"created_at":1798552929.7483723}],[8,"done",{"id":"dea0dda45f9942fd949300fa9120b87b","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"f57e97ff4b3241bc964f0e20ded65c67","profile_id":null,"status":"completed","error":null,"finish":null,"arena":{"sides":[{"profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","name":"Scripted","model":"scripted","message_id":"9a2a521e1cdd479080e28527ffd399bd","error":null},{"profile_id":"b6222032a3444efe8cb85eb429186588","name":"Spare","model":"spare","message_id":"45ccecf1459944e3a1d9976e67330f0d","error":null}],"vote":null},"approval":null,"usage":{"input_tokens":534,"output_tokens":2,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000542,"estimated":true,"requests":2,"unreported":0},"steps":[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true},"started_at":1798552929.7365897,"first_token_ms":10,"duration_ms":11,"message_id":"9a2a521e1cdd479080e28527ffd399bd"},{"purpose":"answer","profile_id":"b6222032a3444efe8cb85eb429186588","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true},"started_at":1798552929.737594,"first_token_ms":10,"duration_ms":11,"message_id":"45ccecf1459944e3a1d9976e67330f0d"}],"notices":[],"settled_event":8,"created_at":1798552929.7283752,"ended_at":1798552929.7484498}]]');
INSERT INTO public.events VALUES (13, 'b87721d08e1b46a4be81a584b5a026ca', 1, '[[1,"turn",{"id":"b87721d08e1b46a4be81a584b5a026ca","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"dd00cf35d99d49d8b3369e34054b5a91","profile_id":"b6222032a3444efe8cb85eb429186588","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798552929.7927814,"ended_at":null,"message":{"id":"dd00cf35d99d49d8b3369e34054b5a91","parent_id":"45ccecf1459944e3a1d9976e67330f0d","sibling_ids":["dd00cf35d99d49d8b3369e34054b5a91"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798552929.791594}}]]');
INSERT INTO public.events VALUES (14, 'b87721d08e1b46a4be81a584b5a026ca', 3, '[[2,"message",{"id":"80a21131b9214aca9996085644f676ea","parent_id":"dd00cf35d99d49d8b3369e34054b5a91","sibling_ids":["80a21131b9214aca9996085644f676ea"],"role":"assistant","parts":[{"type":"tool_call","call_id":"call_15079328627954","name":"write","arguments":{"text":"b"}}],"turn_id":"b87721d08e1b46a4be81a584b5a026ca","origin":null,"created_at":1798552929.8173735}],[3,"tool_call",{"type":"tool_call","call_id":"call_15079328627954","name":"write","arguments":{"text":"b"}}]]');
INSERT INTO public.events VALUES (15, 'b87721d08e1b46a4be81a584b5a026ca', 4, '[[4,"tool_start",{"call_id":"call_15079328627954"}]]');
INSERT INTO public.events VALUES (16, 'b87721d08e1b46a4be81a584b5a026ca', 6, '[[5,"message",{"id":"339195dc4b344d269f9681430824bee7","parent_id":"80a21131b9214aca9996085644f676ea","sibling_ids":["339195dc4b344d269f9681430824bee7"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_15079328627954","outcome":"ok","text":"ran write","changes":true,"duration_ms":18}],"turn_id":"b87721d08e1b46a4be81a584b5a026ca","origin":null,"created_at":1798552929.8460538}],[6,"tool_result",{"type":"tool_result","call_id":"call_15079328627954","outcome":"ok","text":"ran write","changes":true,"duration_ms":18}]]');
INSERT INTO public.events VALUES (17, 'b87721d08e1b46a4be81a584b5a026ca', 7, '[[7,"done",{"id":"b87721d08e1b46a4be81a584b5a026ca","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"dd00cf35d99d49d8b3369e34054b5a91","profile_id":"b6222032a3444efe8cb85eb429186588","status":"failed","error":{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. Edit the profile and add one."},"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"b6222032a3444efe8cb85eb429186588","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true},"started_at":1798552929.811255,"first_token_ms":null,"duration_ms":6,"message_id":"80a21131b9214aca9996085644f676ea"}],"notices":[],"settled_event":7,"created_at":1798552929.7927814,"ended_at":1798552929.8599904}]]');
INSERT INTO public.events VALUES (18, '28156dd0f8d04da293d7860a53a2cf50', 1, '[[1,"turn",{"id":"28156dd0f8d04da293d7860a53a2cf50","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"dd00cf35d99d49d8b3369e34054b5a91","profile_id":"b6222032a3444efe8cb85eb429186588","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798552929.8696773,"ended_at":null,"message":{"id":"dd00cf35d99d49d8b3369e34054b5a91","parent_id":"45ccecf1459944e3a1d9976e67330f0d","sibling_ids":["dd00cf35d99d49d8b3369e34054b5a91"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798552929.791594}}]]');
INSERT INTO public.events VALUES (19, '28156dd0f8d04da293d7860a53a2cf50', 4, '[[2,"delta",{"text":"Written once"}],[3,"message",{"id":"7d4d48ab1ffa4aea89dea3e04eb60e3c","parent_id":"339195dc4b344d269f9681430824bee7","sibling_ids":["7d4d48ab1ffa4aea89dea3e04eb60e3c"],"role":"assistant","parts":[{"type":"text","text":"Written once"}],"turn_id":"28156dd0f8d04da293d7860a53a2cf50","origin":null,"created_at":1798552929.898875}],[4,"done",{"id":"28156dd0f8d04da293d7860a53a2cf50","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"dd00cf35d99d49d8b3369e34054b5a91","profile_id":"b6222032a3444efe8cb85eb429186588","status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"b6222032a3444efe8cb85eb429186588","model":"spare","usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true},"started_at":1798552929.891905,"first_token_ms":6,"duration_ms":7,"message_id":"7d4d48ab1ffa4aea89dea3e04eb60e3c"}],"notices":[],"settled_event":4,"created_at":1798552929.8696773,"ended_at":1798552929.8989425}]]');
INSERT INTO public.events VALUES (20, 'df01cbb2520f4b0b920bfc1843b8ef77', 1, '[[1,"turn",{"id":"df01cbb2520f4b0b920bfc1843b8ef77","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"888cf0df711f4bd08a879c0d5569a989","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798552929.9150093,"ended_at":null,"message":{"id":"888cf0df711f4bd08a879c0d5569a989","parent_id":"7d4d48ab1ffa4aea89dea3e04eb60e3c","sibling_ids":["888cf0df711f4bd08a879c0d5569a989"],"role":"user","parts":[{"type":"text","text":"Fail"}],"turn_id":null,"origin":null,"created_at":1798552929.9136593}}]]');
INSERT INTO public.events VALUES (21, 'df01cbb2520f4b0b920bfc1843b8ef77', 2, '[[2,"done",{"id":"df01cbb2520f4b0b920bfc1843b8ef77","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"888cf0df711f4bd08a879c0d5569a989","profile_id":null,"status":"failed","error":{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Edit the profile and check its key."},"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":2,"created_at":1798552929.9150093,"ended_at":1798552929.940158}]]');
INSERT INTO public.events VALUES (22, '87ba3e3f8d0f4f33b2a22acc47a803c4', 1, '[[1,"turn",{"id":"87ba3e3f8d0f4f33b2a22acc47a803c4","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"c93416606d1a4f86997256685543456c","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798552929.9640393,"ended_at":null,"message":{"id":"c93416606d1a4f86997256685543456c","parent_id":"888cf0df711f4bd08a879c0d5569a989","sibling_ids":["c93416606d1a4f86997256685543456c"],"role":"user","parts":[{"type":"text","text":"Stop"}],"turn_id":null,"origin":null,"created_at":1798552929.962722}}]]');
INSERT INTO public.events VALUES (23, '87ba3e3f8d0f4f33b2a22acc47a803c4', 4, '[[2,"delta",{"text":"Half of it"}],[3,"message",{"id":"5bc0c848de7d459d96a4fd22efa940a3","parent_id":"c93416606d1a4f86997256685543456c","sibling_ids":["5bc0c848de7d459d96a4fd22efa940a3"],"role":"assistant","parts":[{"type":"text","text":"Half of it"}],"turn_id":"87ba3e3f8d0f4f33b2a22acc47a803c4","origin":null,"created_at":1798552929.997456}],[4,"done",{"id":"87ba3e3f8d0f4f33b2a22acc47a803c4","conversation_id":"0b37aed2935d4fbfbd907ba3e662197a","message_id":"c93416606d1a4f86997256685543456c","profile_id":null,"status":"stopped","error":null,"finish":"cut_off","arena":null,"approval":null,"usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true},"started_at":1798552929.9878836,"first_token_ms":6,"duration_ms":9,"message_id":"5bc0c848de7d459d96a4fd22efa940a3"}],"notices":[],"settled_event":4,"created_at":1798552929.9640393,"ended_at":1798552929.9974825}]]');
INSERT INTO public.messages VALUES (1, '45323f9f8813422d96e51968404cd263', '0b37aed2935d4fbfbd907ba3e662197a', NULL, 'user', NULL, NULL, 1798552929.1454067, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}]');
INSERT INTO public.messages VALUES (2, 'c44f1ec7e214483b9343941dc3f874e9', '0b37aed2935d4fbfbd907ba3e662197a', '45323f9f8813422d96e51968404cd263', 'assistant', '3bf6434547224855a95d782a6d671d8d', NULL, 1798552929.4909947, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":{"protocol":"openai","reasoning_content":true,"calls":[{"id":"call_15079001288545","extra_content":null}]}}', '[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_15079001288545","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]');
INSERT INTO public.messages VALUES (3, '977edf18debe4175a764d621aaba1404', '0b37aed2935d4fbfbd907ba3e662197a', 'c44f1ec7e214483b9343941dc3f874e9', 'tool', '3bf6434547224855a95d782a6d671d8d', NULL, 1798552929.542279, NULL, NULL, '[{"type":"tool_result","call_id":"call_15079001288545","outcome":"ok","text":"ran write","changes":true,"duration_ms":34}]');
INSERT INTO public.messages VALUES (4, '5eca6411c3ee4642ae2a2d229c1f4324', '0b37aed2935d4fbfbd907ba3e662197a', '977edf18debe4175a764d621aaba1404', 'assistant', '3bf6434547224855a95d782a6d671d8d', NULL, 1798552929.5569239, '{"issuer":"openai http://model.invalid/v1 scripted","through":null,"reported":900,"estimated":2046}', '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"In **euros**."}]');
INSERT INTO public.messages VALUES (5, 'd8125bf156d6436eb252b2804bffc4c7', '0b37aed2935d4fbfbd907ba3e662197a', '5eca6411c3ee4642ae2a2d229c1f4324', 'user', NULL, NULL, 1798552929.590328, NULL, NULL, '[{"type":"text","text":"And the mean?"}]');
INSERT INTO public.messages VALUES (6, '7361718cbf1f45b0b6ab571c507fde69', '0b37aed2935d4fbfbd907ba3e662197a', 'd8125bf156d6436eb252b2804bffc4c7', 'assistant', '9ececd6c4fe34706b6fe3282ccbc8bb6', NULL, 1798552929.609233, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A first try"}]');
INSERT INTO public.messages VALUES (7, '5ea5b9127c7341b79328d804d759029d', '0b37aed2935d4fbfbd907ba3e662197a', 'd8125bf156d6436eb252b2804bffc4c7', 'assistant', 'b5a6f4ce207f45fd8f9c5deb8015c0b9', NULL, 1798552929.655683, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}]');
INSERT INTO public.messages VALUES (8, 'f57e97ff4b3241bc964f0e20ded65c67', '0b37aed2935d4fbfbd907ba3e662197a', '5ea5b9127c7341b79328d804d759029d', 'user', NULL, NULL, 1798552929.723815, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}]');
INSERT INTO public.messages VALUES (9, '9a2a521e1cdd479080e28527ffd399bd', '0b37aed2935d4fbfbd907ba3e662197a', 'f57e97ff4b3241bc964f0e20ded65c67', 'assistant', 'dea0dda45f9942fd949300fa9120b87b', NULL, 1798552929.7476332, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (10, '45ccecf1459944e3a1d9976e67330f0d', '0b37aed2935d4fbfbd907ba3e662197a', 'f57e97ff4b3241bc964f0e20ded65c67', 'assistant', 'dea0dda45f9942fd949300fa9120b87b', NULL, 1798552929.7483723, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (11, 'dd00cf35d99d49d8b3369e34054b5a91', '0b37aed2935d4fbfbd907ba3e662197a', '45ccecf1459944e3a1d9976e67330f0d', 'user', NULL, NULL, 1798552929.791594, NULL, NULL, '[{"type":"text","text":"Write it down"}]');
INSERT INTO public.messages VALUES (12, '80a21131b9214aca9996085644f676ea', '0b37aed2935d4fbfbd907ba3e662197a', 'dd00cf35d99d49d8b3369e34054b5a91', 'assistant', 'b87721d08e1b46a4be81a584b5a026ca', NULL, 1798552929.8173735, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":{"protocol":"openai","calls":[{"id":"call_15079328627954","extra_content":null}]}}', '[{"type":"tool_call","call_id":"call_15079328627954","name":"write","arguments":{"text":"b"}}]');
INSERT INTO public.messages VALUES (13, '339195dc4b344d269f9681430824bee7', '0b37aed2935d4fbfbd907ba3e662197a', '80a21131b9214aca9996085644f676ea', 'tool', 'b87721d08e1b46a4be81a584b5a026ca', NULL, 1798552929.8460538, NULL, NULL, '[{"type":"tool_result","call_id":"call_15079328627954","outcome":"ok","text":"ran write","changes":true,"duration_ms":18}]');
INSERT INTO public.messages VALUES (14, '7d4d48ab1ffa4aea89dea3e04eb60e3c', '0b37aed2935d4fbfbd907ba3e662197a', '339195dc4b344d269f9681430824bee7', 'assistant', '28156dd0f8d04da293d7860a53a2cf50', NULL, 1798552929.898875, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"Written once"}]');
INSERT INTO public.messages VALUES (15, '888cf0df711f4bd08a879c0d5569a989', '0b37aed2935d4fbfbd907ba3e662197a', '7d4d48ab1ffa4aea89dea3e04eb60e3c', 'user', NULL, NULL, 1798552929.9136593, NULL, NULL, '[{"type":"text","text":"Fail"}]');
INSERT INTO public.messages VALUES (16, 'c93416606d1a4f86997256685543456c', '0b37aed2935d4fbfbd907ba3e662197a', '888cf0df711f4bd08a879c0d5569a989', 'user', NULL, NULL, 1798552929.962722, NULL, NULL, '[{"type":"text","text":"Stop"}]');
INSERT INTO public.messages VALUES (17, '5bc0c848de7d459d96a4fd22efa940a3', '0b37aed2935d4fbfbd907ba3e662197a', 'c93416606d1a4f86997256685543456c', 'assistant', '87ba3e3f8d0f4f33b2a22acc47a803c4', NULL, 1798552929.997456, NULL, NULL, '[{"type":"text","text":"Half of it"}]');
INSERT INTO public.profiles VALUES ('b6222032a3444efe8cb85eb429186588', 'analyst', '{"name":"Spare","base_url":"http://model.invalid/v1","model":"spare","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', false, '[]', '{}', 1798552928.8102605);
INSERT INTO public.profiles VALUES ('25a8f9cb5b9e4f0d84628b09e37091f4', 'analyst', '{"name":"Scripted","base_url":"http://model.invalid/v1","model":"scripted","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', true, '["X-Team"]', '{}', 1798552928.8313913);
INSERT INTO public.requests VALUES (1, 'analyst', 1798552929.480649, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true);
INSERT INTO public.requests VALUES (2, 'analyst', 1798552929.5524285, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, false);
INSERT INTO public.requests VALUES (3, 'analyst', 1798552929.6049128, 'answer', 'scripted', 2068, 4, 0, 0, 0.002084, true);
INSERT INTO public.requests VALUES (4, 'analyst', 1798552929.6498017, 'answer', 'scripted', 2068, 14, 0, 0, 0.002124, true);
INSERT INTO public.requests VALUES (5, 'analyst', 1798552929.6772475, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true);
INSERT INTO public.requests VALUES (6, 'analyst', 1798552929.7365897, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true);
INSERT INTO public.requests VALUES (7, 'analyst', 1798552929.737594, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true);
INSERT INTO public.requests VALUES (8, 'analyst', 1798552929.811255, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true);
INSERT INTO public.requests VALUES (9, 'analyst', 1798552929.891905, 'answer', 'spare', 501, 4, 0, 0, 0.000517, true);
INSERT INTO public.requests VALUES (10, 'analyst', 1798552929.9878836, 'answer', 'scripted', 533, 4, 0, 0, 0.000549, true);
INSERT INTO public.requests VALUES (11, 'analyst', 1798552930.0360792, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true);
INSERT INTO public.requests VALUES (12, 'analyst', 1798552930.0977004, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, false);
INSERT INTO public.requests VALUES (13, 'analyst', 1798552930.1558943, 'answer', 'scripted', 2068, 4, 0, 0, 0.002084, true);
INSERT INTO public.requests VALUES (14, 'analyst', 1798552930.2091365, 'answer', 'scripted', 2068, 14, 0, 0, 0.002124, true);
INSERT INTO public.requests VALUES (15, 'analyst', 1798552930.2293866, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true);
INSERT INTO public.requests VALUES (16, 'analyst', 1798552930.2940302, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true);
INSERT INTO public.requests VALUES (17, 'analyst', 1798552930.2953663, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true);
INSERT INTO public.requests VALUES (18, 'analyst', 1798552930.3781419, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true);
INSERT INTO public.requests VALUES (19, 'analyst', 1798552930.462667, 'answer', 'spare', 501, 4, 0, 0, 0.000517, true);
INSERT INTO public.requests VALUES (20, 'analyst', 1798552930.559259, 'answer', 'scripted', 533, 4, 0, 0, 0.000549, true);
INSERT INTO public.search_texts VALUES (1, '0b37aed2935d4fbfbd907ba3e662197a', NULL, 'sales, 销售 📈
,售销📈');
INSERT INTO public.search_texts VALUES (2, '0b37aed2935d4fbfbd907ba3e662197a', '45323f9f8813422d96e51968404cd263', 'how is revenue counted?
?');
INSERT INTO public.search_texts VALUES (3, '0b37aed2935d4fbfbd907ba3e662197a', 'c44f1ec7e214483b9343941dc3f874e9', 'noting it
');
INSERT INTO public.search_texts VALUES (4, '0b37aed2935d4fbfbd907ba3e662197a', '5eca6411c3ee4642ae2a2d229c1f4324', 'in **euros**.
*.');
INSERT INTO public.search_texts VALUES (5, '0b37aed2935d4fbfbd907ba3e662197a', 'd8125bf156d6436eb252b2804bffc4c7', 'and the mean?
?');
INSERT INTO public.search_texts VALUES (6, '0b37aed2935d4fbfbd907ba3e662197a', '7361718cbf1f45b0b6ab571c507fde69', 'a first try
');
INSERT INTO public.search_texts VALUES (7, '0b37aed2935d4fbfbd907ba3e662197a', '5ea5b9127c7341b79328d804d759029d', 'a second try:
```python
sales.mean()
```
().:`');
INSERT INTO public.search_texts VALUES (8, '0b37aed2935d4fbfbd907ba3e662197a', 'f57e97ff4b3241bc964f0e20ded65c67', 'which is better?
?');
INSERT INTO public.search_texts VALUES (9, '0b37aed2935d4fbfbd907ba3e662197a', '9a2a521e1cdd479080e28527ffd399bd', 'ok
');
INSERT INTO public.search_texts VALUES (10, '0b37aed2935d4fbfbd907ba3e662197a', '45ccecf1459944e3a1d9976e67330f0d', 'ok
');
INSERT INTO public.search_texts VALUES (11, '0b37aed2935d4fbfbd907ba3e662197a', 'dd00cf35d99d49d8b3369e34054b5a91', 'write it down
');
INSERT INTO public.search_texts VALUES (12, '0b37aed2935d4fbfbd907ba3e662197a', '7d4d48ab1ffa4aea89dea3e04eb60e3c', 'written once
');
INSERT INTO public.search_texts VALUES (13, '0b37aed2935d4fbfbd907ba3e662197a', '888cf0df711f4bd08a879c0d5569a989', 'fail
');
INSERT INTO public.search_texts VALUES (14, '0b37aed2935d4fbfbd907ba3e662197a', 'c93416606d1a4f86997256685543456c', 'stop
');
INSERT INTO public.search_texts VALUES (15, '0b37aed2935d4fbfbd907ba3e662197a', '5bc0c848de7d459d96a4fd22efa940a3', 'half of it
');
INSERT INTO public.secrets VALUES ('analyst', 'profile 25a8f9cb5b9e4f0d84628b09e37091f4', '\x6177d210823d68537a175d73b063f8df3f0eae262c508c143487b3366ea38ac2254185358512ab75c0a178a13296d026059668093a419c23aa058c766b7355c1ae537403dde62b40a7178aa886622422089bdc44c992d1');
INSERT INTO public.shares VALUES ('311faf269035402d87c74a73f7c07273', '84e93c64b1c466188591799d63ed9914a876502c', 'analyst', '0b37aed2935d4fbfbd907ba3e662197a', 'Sales, 销售 📈', 15, true, false, false, 1798552930.6137607, NULL, '\x7b0a2022666f726d6174223a20226a7570797465722d686f737465642d63686174222c0a202276657273696f6e223a20312c0a20227469746c65223a202253616c65732c20e99480e594ae20f09f9388222c0a202274616773223a205b5d2c0a202273797374656d5f70726f6d7074223a206e756c6c2c0a20226d65737361676573223a205b0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535323932392e313435343036372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022696d616765222c0a2020202020226174746163686d656e745f6964223a20226334313463643065323034646539373466373337353363376532386437363338222c0a2020202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202020226e616d65223a2022706c6f742e706e67220a202020207d2c0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022486f7720697320726576656e756520636f756e7465643f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535323932392e343930393934372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224e6f74696e67206974220a202020207d2c0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f3135303739303031323838353435222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202261220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383535323932392e3534323237392c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f3135303739303031323838353435222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2033340a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535323932392e353536393233392c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022496e202a2a6575726f732a2a2e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535323932392e3539303332382c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022416e6420746865206d65616e3f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535323932392e3635353638332c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202241207365636f6e64207472793a5c6e5c6e606060707974686f6e5c6e73616c65732e6d65616e28295c6e606060220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535323932392e3732333831352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225768696368206973206265747465723f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535323932392e373438333732332c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20226f6b220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535323932392e3739313539342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022577269746520697420646f776e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535323932392e383137333733352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f3135303739333238363237393534222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202262220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383535323932392e383436303533382c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f3135303739333238363237393534222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2031380a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535323932392e3839383837352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225772697474656e206f6e6365220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535323932392e393133363539332c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224661696c220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535323932392e3936323732322c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202253746f70220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535323932392e3939373435362c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202248616c66206f66206974220a202020207d0a2020205d0a20207d0a205d2c0a202273756d6d617279223a206e756c6c2c0a2022696d61676573223a207b0a2020226334313463643065323034646539373466373337353363376532386437363338223a207b0a202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202264617461223a20226956424f5277304b47676f414141414e5355684555674141414145414141414243415941414141664663534a4141414144556c4551565234326d50387a3842514477414568514741684b6d4d495141414141424a52553545726b4a6767673d3d220a20207d0a207d0a7d0a');
INSERT INTO public.tags VALUES ('0b37aed2935d4fbfbd907ba3e662197a', 'work');
INSERT INTO public.turns VALUES ('3bf6434547224855a95d782a6d671d8d', 'analyst', '0b37aed2935d4fbfbd907ba3e662197a', '45323f9f8813422d96e51968404cd263', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true},"started_at":1798552929.480649,"first_token_ms":8,"duration_ms":10,"message_id":"c44f1ec7e214483b9343941dc3f874e9"},{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":false},"started_at":1798552929.5524285,"first_token_ms":2,"duration_ms":4,"message_id":"5eca6411c3ee4642ae2a2d229c1f4324"}]', '[]', NULL, NULL, NULL, 12, 1798552929.164853, 1798552929.5570104, 'host 29518 07e2e7efdb294212860f3394c9ceb5cd', 1798552939.5574248, false, NULL, NULL);
INSERT INTO public.turns VALUES ('9ececd6c4fe34706b6fe3282ccbc8bb6', 'analyst', '0b37aed2935d4fbfbd907ba3e662197a', 'd8125bf156d6436eb252b2804bffc4c7', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true},"started_at":1798552929.6049128,"first_token_ms":3,"duration_ms":4,"message_id":"7361718cbf1f45b0b6ab571c507fde69"}]', '[]', NULL, NULL, NULL, 4, 1798552929.5923026, 1798552929.6093051, 'host 29518 07e2e7efdb294212860f3394c9ceb5cd', 1798552939.6114693, false, NULL, NULL);
INSERT INTO public.turns VALUES ('b5a6f4ce207f45fd8f9c5deb8015c0b9', 'analyst', '0b37aed2935d4fbfbd907ba3e662197a', 'd8125bf156d6436eb252b2804bffc4c7', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true},"started_at":1798552929.6498017,"first_token_ms":5,"duration_ms":6,"message_id":"5ea5b9127c7341b79328d804d759029d"}]', '[]', NULL, NULL, NULL, 4, 1798552929.635488, 1798552929.6557565, 'host 29518 07e2e7efdb294212860f3394c9ceb5cd', 1798552939.6574404, false, NULL, NULL);
INSERT INTO public.turns VALUES ('dea0dda45f9942fd949300fa9120b87b', 'analyst', '0b37aed2935d4fbfbd907ba3e662197a', 'f57e97ff4b3241bc964f0e20ded65c67', NULL, 'completed', NULL, NULL, '[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true},"started_at":1798552929.7365897,"first_token_ms":10,"duration_ms":11,"message_id":"9a2a521e1cdd479080e28527ffd399bd"},{"purpose":"answer","profile_id":"b6222032a3444efe8cb85eb429186588","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true},"started_at":1798552929.737594,"first_token_ms":10,"duration_ms":11,"message_id":"45ccecf1459944e3a1d9976e67330f0d"}]', '[]', '{"sides":[{"profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","name":"Scripted","model":"scripted","message_id":"9a2a521e1cdd479080e28527ffd399bd","error":null},{"profile_id":"b6222032a3444efe8cb85eb429186588","name":"Spare","model":"spare","message_id":"45ccecf1459944e3a1d9976e67330f0d","error":null}],"vote":"second"}', NULL, NULL, 8, 1798552929.7283752, 1798552929.7484498, 'host 29518 07e2e7efdb294212860f3394c9ceb5cd', 1798552939.7489114, false, NULL, NULL);
INSERT INTO public.turns VALUES ('b87721d08e1b46a4be81a584b5a026ca', 'analyst', '0b37aed2935d4fbfbd907ba3e662197a', 'dd00cf35d99d49d8b3369e34054b5a91', NULL, 'failed', '{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. Edit the profile and add one."}', 'stop', '[{"purpose":"answer","profile_id":"b6222032a3444efe8cb85eb429186588","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true},"started_at":1798552929.811255,"first_token_ms":null,"duration_ms":6,"message_id":"80a21131b9214aca9996085644f676ea"}]', '[]', NULL, NULL, NULL, 7, 1798552929.7927814, 1798552929.8599904, 'host 29518 07e2e7efdb294212860f3394c9ceb5cd', 1798552939.8603492, false, NULL, 'b6222032a3444efe8cb85eb429186588');
INSERT INTO public.turns VALUES ('28156dd0f8d04da293d7860a53a2cf50', 'analyst', '0b37aed2935d4fbfbd907ba3e662197a', 'dd00cf35d99d49d8b3369e34054b5a91', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"b6222032a3444efe8cb85eb429186588","model":"spare","usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true},"started_at":1798552929.891905,"first_token_ms":6,"duration_ms":7,"message_id":"7d4d48ab1ffa4aea89dea3e04eb60e3c"}]', '[]', NULL, NULL, NULL, 4, 1798552929.8696773, 1798552929.8989425, 'host 29518 07e2e7efdb294212860f3394c9ceb5cd', 1798552939.8992808, false, NULL, 'b6222032a3444efe8cb85eb429186588');
INSERT INTO public.turns VALUES ('df01cbb2520f4b0b920bfc1843b8ef77', 'analyst', '0b37aed2935d4fbfbd907ba3e662197a', '888cf0df711f4bd08a879c0d5569a989', NULL, 'failed', '{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Edit the profile and check its key."}', NULL, '[]', '[]', NULL, NULL, NULL, 2, 1798552929.9150093, 1798552929.940158, 'host 29518 07e2e7efdb294212860f3394c9ceb5cd', 1798552939.94212, false, NULL, NULL);
INSERT INTO public.turns VALUES ('87ba3e3f8d0f4f33b2a22acc47a803c4', 'analyst', '0b37aed2935d4fbfbd907ba3e662197a', 'c93416606d1a4f86997256685543456c', NULL, 'stopped', NULL, 'cut_off', '[{"purpose":"answer","profile_id":"25a8f9cb5b9e4f0d84628b09e37091f4","model":"scripted","usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true},"started_at":1798552929.9878836,"first_token_ms":6,"duration_ms":9,"message_id":"5bc0c848de7d459d96a4fd22efa940a3"}]', '[]', NULL, NULL, NULL, 4, 1798552929.9640393, 1798552929.9974825, 'host 29518 07e2e7efdb294212860f3394c9ceb5cd', 1798552939.997819, false, NULL, NULL);
INSERT INTO public.votes VALUES ('dea0dda45f9942fd949300fa9120b87b', 'analyst', 'scripted', 'spare', 'second');
INSERT INTO public.votes VALUES ('bb79be2e426b47198ff95b6223d3ca90', 'analyst', 'scripted', 'spare', 'second');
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
