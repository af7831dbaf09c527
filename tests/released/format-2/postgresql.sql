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
CREATE TABLE public.cell_edits (
    number bigint NOT NULL,
    id text NOT NULL,
    conversation_id text NOT NULL,
    turn_id text NOT NULL,
    notebook text NOT NULL,
    notebook_deleted boolean NOT NULL,
    made boolean NOT NULL,
    verdict text,
    edit bytea NOT NULL,
    cell bytea NOT NULL
);
CREATE SEQUENCE public.cell_edits_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.cell_edits_number_seq OWNED BY public.cell_edits.number;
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
ALTER TABLE ONLY public.cell_edits ALTER COLUMN number SET DEFAULT nextval('public.cell_edits_number_seq'::regclass);
ALTER TABLE ONLY public.cuts ALTER COLUMN number SET DEFAULT nextval('public.cuts_number_seq'::regclass);
ALTER TABLE ONLY public.events ALTER COLUMN number SET DEFAULT nextval('public.events_number_seq'::regclass);
ALTER TABLE ONLY public.messages ALTER COLUMN number SET DEFAULT nextval('public.messages_number_seq'::regclass);
ALTER TABLE ONLY public.requests ALTER COLUMN number SET DEFAULT nextval('public.requests_number_seq'::regclass);
ALTER TABLE ONLY public.search_texts ALTER COLUMN number SET DEFAULT nextval('public.search_texts_number_seq'::regclass);
ALTER TABLE ONLY public.turn_starts ALTER COLUMN number SET DEFAULT nextval('public.turn_starts_number_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('2');
INSERT INTO public.archives VALUES ('e898be4cb6e4516defe56b24fffb9bb0', 'analyst', 'Put away', 'put away', 1798628314.2664423, 17, 3171, '\x28b52ffd641349ad6200ba9378193b506b923630333333339300cc2ca61b678735b2498648d26807e926b972494fe43918f838f124c904338eca4c76f7a69d29d15010d054669e9c10029a0181016401d16bf547824480f0789c85f38a3b8b14e50940a02b0b8d132ad2621b1a9d85439be7d19220f9757968444e82fe595ee233d40cbe3e208eea0c43511b679a771eda7cc31de71f8803b3656ba124f36c2fa7b7d8558e997b6d19dfc404e18373ce66c8d6cf976c573f83b11fbae75ea944e29b77149f0c0685b2d08632df2c4f75fec1e01b04557f24d5f9c55e4a8be4d0af4933c14869e53ba247e7ea4359526ff9085a19f5619644f14a2b22a5f4f735153776ccb18af0b959318b8b578cd35f412228850e4844432710a7e1cb9230c8c7e6a10ee39fa622143ee1a83e1710a52615a940c881d567e08ffaf31d06fc89e61d867c05ba93484775a6820918f227a8a238ad8f232e411b8671864269655034fe783cce37e4032b40e463e17ca50b8226400fc837e42b137489f0853acd339579d086613cbe3a14ce3b8af22ce801515ed20782504b2dd3dcc67819632e4a6ea612645ee5b37d9309e39564d2864190d358925adf411072d8a0fa42e3a20764a189d3bc04821c26202f913862e3a8ba230620bf3ad41140f39582792e40d00352fdd1d08920870d028c051658b050b050f040d1d0f84e6becb8fb3d5b6d5743662bb65c3d7baa67cd89d7748671bde5969aecf1f2f67ff8bd5272b3c1f822338aa6a2ea34c94410bd5a6acda5ee7716f9b97c6cb516658bf395b3b9032cfe0ff48e8ae402d18e7553aa2d571dd36c12a6e94eaa14d7bdd970357ec9f1536cd143375ba941e2208875e287a0c6431b475d48902041025a1270caad7e9cd693dfb09b6cff9a7cb5739b745e97e692bfedc1681eb9b823a2c59b084a637d68551ee71bd5bcd44ec66e7ddbc79a478f10bae4bf8ab5fde6fcaaa2820a6f6a0675612834d2ead525f295499ae8a095a02013c52596644181c20353ab0325be3c439b7f1c274190a5bad73bb7f8e9c9b5bb0e1394cd313be41926599c0ae44fa359a7163756ed544bac281e6b8268038fc6922cd4f16feae2d5491cc7d763a53a2df87f36e7d621af299f94bebbb2a576e6bb56f9378fe3ffa07085f966491a49439ba7716680668222b0a85479f8d258180a0c4fe43f9c624d3afe16d56aaacd6eef6527fe24636fd7e51f8e0e37ced6e0c724db9ac8a4682a8ec05bacd676ff6ef226d9fd4b12be15234b77cd96f9fb32b46a78693bb95da857efcc9dbac98670bf93839d9cbf930d156b25710358a77ebb0bc56c31a7dc9b333566f9fc17bfeb6e29fdb29bcaf96ac6a66acbf162eb202ffbc37eed292de4e342d1f2b5dbe3b4502b5f9251fdfc153d757bdb6eb1838fb57eeab15dec319fecfde3e692717bb5915b5c729bbf9d92b939d8dcfcd6e2cff9bb0b3ac8905b7b49f2e209d732736bc64fb54aac39b9af9272fc4cb67dcef7dd59bf2527f4287f97092a514d5004cc9abdc7228b4c4e989ec39f2d13834acd97a4831136b756bfc529b5c9b3395c19a17cfb18ab2453f34b89e19b6eb745b6ec5b2a5f533ab6a4746fa1c3d716634db208ca49714b8c9993a95fe3e51979e38b337efc087fe15acecdd7fad011134704eb2d9fccfdb6642d396c72c1297fce664d4ee7f4d24bcdfd4a5fade0aec7b2556b692e5e5e11202c142cd45129020e150e15c8a10221074400011a8d8602118d85b5218302181260e0b18003e2000c0e0b10130560a8e03470171edc1920c06041d95080021aa201530208022a58686cb0e0d8a0a10108080808da3860813491c1810a1024887bae2d739ea62e4f5d12cac45d6aad62d58f5925a5782dd4ebd54aad3929a33e91498929a5d6b9566fe52f73fd6b3e83ce937dfb5c9d5a4b77733dc50e001545c4771050998fd151a50b92897cbbdcd2422ddbb75cda856abb7ad35ad52fadb4506ed33ad71eafd7ab5952bdf88522291d3dd00539ee40e81d0fa085071c7c20bd42071c7c801e226c6a74e18107108080283e02257001022d8e9cbaf80472d467492294c4e752ac536a6ff55be6904a2510841c34bc4c9c6ea5d89ad0aa7bb5c5b6716a6ced2af6e79e9ea46aa958fa36e52f7bf3b57a6a997a693537975a772f97545abccb5a7adcdd5cf772aad9ad669654b74bdc8e25eeb5e4f248635ebc12cfa8ff49a50b6bc58d2556eea5b49cd25b9712db6ddedbb413de7a8b4c388b4399e66198779c644966439be6915798078dc853bd3a0e2e355e6b365eecadf9b1e98d270b8262a0d25b10848a41332222225290e418d209129602511c8a31f4015a8f6c52e246890225264da12d827821b1cb9d38b493163ee1e1d0fb58d3d054b52721e8f415d253cb965cd644b46143de524c6b9c43a20e1279e88f8ece54cf58c952c1de0c5d87def0268cd7ee2d0680340d97c2ec085daa483cf20a82922f7621fda6ee28c5051884a5215d0efab4fc0f63016eca027ae6805c50994a0c06cdc135a730d508241f8d861c75016bbf6cd700706510c2ec9b24b42d802e1cdbaf54337d0a2840a41eca209c89aa9810fcc4bb2795987d6fa45440a44007fbcb7dd32dd163a1adef44e28da52d8b9c4a14e516896a233b80687a258f0327bde21c13bd9730209e19d4e6409a0b0ab0d035e0044a8f79088de8fbb8814fdd2f2c2b4c4505d6e1ecd113ca20052f59c3c220ae64b0f773c0a4f74b094c7dee0062242c3939f3fbe5d72f4d3013c345be5a9e8ae9f62ce98a5e13181e8c7f4969ccb5d6ca9d88c96c82e8d5ad69231b161200f7729b8d01f0e17908f71772325db489e13d968abf520af510b4bcd45ba402354316b531e07ecd36f52722dab685a7b57651651b767037192a8f0f4b666e4b3196a339535fca084ce10c0762ec95f3f60146ca8537ae7b75a9f08b88a7cbbd43f9f4aaf08e7160dd9c5276cb85984edc8fb292bc574f6f5ef4596695f7ced9cd537bb340cb6f53cca19517688f86389226c472907b315dc5fb5c1ddca91df703aee18bbc998b92706e0ec2a68c161f0a70ef9be16235127bd3446e7022b9db172cae7590ab6c3386f9f9b15688da98c7aedc1483ebd77ce7e4dc136967392d11e6a30afdd1dfd7a317d10932223e48d28e84c0e158c766aea55bd212a9cc28a111165e3647e31c8ec3ffbfb75d1cd4451caae8e91e0e45dba7483814b51f62e0d01e5162a76491fa83723874d40519295d3e61574ff118060bd62348ae703141df571cec349aaf4ac10207725ee14ed4832dd809fa822d7351946b0a5032ba30ff53da974d84f89321c0440866e972230ae68c0b8b7dc084bbf8d0047065a51163c7e9825bf824d01f71e7f03a826e52edf775158442025012304d956266d6344bd0e83c4fd2334f15cab08a0c9e4224cee6722b8e4c099d1c299d60c381ae530f811988c828fceafb5093416c9a2188c8076e38cadf8414dff9311115d88c9a92ac12c80dcd7a57f0612f278636ca63579eabd3feb05a504301f17f5a065a29a7b69a77b54a9fc7bdc59a3c6c44268eba14401d6690ec24fb4abdef4bf59896c24456075b3cddfdc081030448283edd28582222c359433bc2ef60b189811bb1230100a93064fe11f11687e6db2710a2a170f7c7763f11319864e5e68d78f05129209522e8132d6087d8858da6c3d7e30bd4bce6a4eb5729f1cb1bf989b80b37d07e974b7c4c8ebeeae2d2a21c3b56fa9733e5bf484a686ae74b655545b7e1854bf565800aa099b0c816283629138cc2f8a1a4daa62be571f337436945e6de9971a8301a50079fb6c9f6af88c0df4649b809dcc510f8851a482c12f4ac1decb20cc468c0b45a6f4a60dc383c933a9b7d95b482a02f44010dad80991d90d9811240c28dece5757b4443dd58fb88d00015b75b5c52847a017824bdbb24ddc9477e451d0230b1a48851830715e37daaa2cf823fbc9ca9253fd84ec3f2f00fb2e4100ad26f85af8cdeb3e26e8b721d79aa4f7d6842da2ff34a66b5583c84031c0e8c232d8f491f669f2636b1f4bac018c3acaaf3b198ad29ac6a88ed3d62aa4b9c25305219697881593fcd7bcbcede896edd5c610366fe9e8f4d2252d6fa3200fe96b58a776d81ea9ec591cd0f6dc4d7c3b31378c5dca8f3aa8af5c3858d22339718393b3a7da538e145383b8defab600d190bc2d8134c142faa7716c352683bf8f4b0e8f25c6e0bb25e9a0772341c4c46e1c570027358d35c1fb35e93176a276bc636ec0fd272d2dd068105680b0b603b73d285d2f13009845d465b4924565ddbb2b760ebd06214b697d1b48345ee27846ed48d57c269fbc7b5099da5fca662d5f852f2079f40b810ab2f76c6d5beac99dc1d5f512d3f5979bdb00851df1dcd8344574619bff2062db1eccdb1e89e0a0c05e6fc0ee9ea61a817e1b2c3689aedc15469745282462b685c9065');
INSERT INTO public.attachments VALUES ('b0539ea086ccca4a357e7d271b4902fb', 'c414cd0e204de974f73753c7e28d7638', 'image/png', '\x89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000d4944415478da63fccfc0500f000485018084a98c210000000049454e44ae426082');
INSERT INTO public.checkpoints VALUES ('86982e9bc41755e1728c4b623ffb6ef0', 'b0539ea086ccca4a357e7d271b4902fb', '"Revenue is in euros."', 4, 31, true, 1798628310.7161644);
INSERT INTO public.conversations VALUES ('b0539ea086ccca4a357e7d271b4902fb', 'analyst', 'Sales, 销售 📈', true, '[]', true, '["work"]', NULL, '{"profile_id":"7e7fa3122b03642dc866612671f0d407","model":null,"session_id":null,"system_prompt":null,"persona":null,"knowledge":["notes.md"],"budget":null,"summary_profile_id":null,"summary_prompt":null,"tool_approval":"auto","allowed_tools":[],"allowed_paths":[],"disabled_servers":[],"disabled_tools":[],"web_search":null,"web_fetch":null,"max_searches":3,"max_fetches":2,"web_prompt":null}', 'b4067b90dd29c029d9c97adac31333b0', '{"input_tokens":9306,"output_tokens":88,"cached_tokens":100,"cache_write_tokens":0,"cost":0.009658,"estimated":true,"requests":10,"unreported":0,"searches":0,"fetches":0,"only_cost_estimated":false}', 33, 1798628307.784403, 1798628311.8603833);
INSERT INTO public.documents VALUES ('analyst', 'default profile', '"7e7fa3122b03642dc866612671f0d407"');
INSERT INTO public.documents VALUES ('analyst', 'instructions', '{"about":"An analyst","style":"Brief"}');
INSERT INTO public.documents VALUES ('analyst', 'prompts', '{"1bdb3b0dee85b60b29d62fc71fe08361":{"id":"1bdb3b0dee85b60b29d62fc71fe08361","kind":"persona","name":"Reviewer","text":"Review the code.","opening":"","suggestions":["Any bugs?"]}}');
INSERT INTO public.documents VALUES ('analyst', 'root b0539ea086ccca4a357e7d271b4902fb', '":/tmp/tmpy4eh19ak/root"');
INSERT INTO public.documents VALUES ('analyst', 'branches b0539ea086ccca4a357e7d271b4902fb', '[["db59c4a7e77f07ed252bb755a63ba36e",1798628310.907872],["647b204ed3d4a498b9a6cf78aed37fe3",1798628310.909335]]');
INSERT INTO public.documents VALUES ('analyst', 'root e898be4cb6e4516defe56b24fffb9bb0', '":/tmp/tmpy4eh19ak/root"');
INSERT INTO public.documents VALUES ('analyst', 'memory', '{"text":"- Prefers polars","enabled":true,"pending":["Works with sales data"],"origins":{"Works with sales data":[["b0539ea086ccca4a357e7d271b4902fb","86982e9bc41755e1728c4b623ffb6ef0"],["e898be4cb6e4516defe56b24fffb9bb0","2809275b4f981c03d8af0bd7f0c43a57"]]}}');
INSERT INTO public.documents VALUES ('analyst', 'branches e898be4cb6e4516defe56b24fffb9bb0', '[["118f9b2009240d0326919dbcd1ba7f2f",1798628312.7494824],["5587bcb8d09f33b60d4feba90bfd6c6c",1798628312.7650506]]');
INSERT INTO public.events VALUES (1, 'c5ae8a8ab1975d421a6653300fc277b3', 1, '[[1,"turn",{"id":"c5ae8a8ab1975d421a6653300fc277b3","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"fbe9c7e20e5aea2817847d60c93c21e5","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798628309.3446915,"ended_at":null,"message":{"id":"fbe9c7e20e5aea2817847d60c93c21e5","parent_id":null,"sibling_ids":["fbe9c7e20e5aea2817847d60c93c21e5"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}],"turn_id":null,"origin":null,"created_at":1798628309.3144195},"asked":{"profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted"}}]]');
INSERT INTO public.events VALUES (2, 'c5ae8a8ab1975d421a6653300fc277b3', 2, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]}]]');
INSERT INTO public.events VALUES (3, 'c5ae8a8ab1975d421a6653300fc277b3', 7, '[[3,"provisional",{}],[4,"reasoning",{"text":"Hm"}],[5,"delta",{"text":"Noting it"}],[6,"message",{"id":"4c83c3fdc35849447a80520c79ea11ae","parent_id":"fbe9c7e20e5aea2817847d60c93c21e5","sibling_ids":["4c83c3fdc35849447a80520c79ea11ae"],"role":"assistant","parts":[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_20736482600209","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}],"turn_id":"c5ae8a8ab1975d421a6653300fc277b3","origin":null,"created_at":1798628310.1914828}],[7,"tool_call",{"type":"tool_call","call_id":"call_20736482600209","name":"write","arguments":{"text":"a"}}]]');
INSERT INTO public.events VALUES (4, 'c5ae8a8ab1975d421a6653300fc277b3', 8, '[[8,"tool_start",{"call_id":"call_20736482600209"}]]');
INSERT INTO public.events VALUES (5, 'c5ae8a8ab1975d421a6653300fc277b3', 10, '[[9,"message",{"id":"a646740d081792dfc8100d4eb92c5396","parent_id":"4c83c3fdc35849447a80520c79ea11ae","sibling_ids":["a646740d081792dfc8100d4eb92c5396"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_20736482600209","outcome":"ok","text":"ran write","changes":true,"duration_ms":84}],"turn_id":"c5ae8a8ab1975d421a6653300fc277b3","origin":null,"created_at":1798628310.3429189}],[10,"tool_result",{"type":"tool_result","call_id":"call_20736482600209","outcome":"ok","text":"ran write","changes":true,"duration_ms":84}]]');
INSERT INTO public.events VALUES (6, 'c5ae8a8ab1975d421a6653300fc277b3', 13, '[[11,"delta",{"text":"In **euros**."}],[12,"message",{"id":"86982e9bc41755e1728c4b623ffb6ef0","parent_id":"a646740d081792dfc8100d4eb92c5396","sibling_ids":["86982e9bc41755e1728c4b623ffb6ef0"],"role":"assistant","parts":[{"type":"text","text":"In **euros**."}],"turn_id":"c5ae8a8ab1975d421a6653300fc277b3","origin":null,"created_at":1798628310.3825986}],[13,"done",{"id":"c5ae8a8ab1975d421a6653300fc277b3","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"fbe9c7e20e5aea2817847d60c93c21e5","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2859,"output_tokens":30,"cached_tokens":100,"cache_write_tokens":0,"cost":0.002979,"estimated":true,"requests":2,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.170834,"first_token_ms":10,"duration_ms":20,"message_id":"4c83c3fdc35849447a80520c79ea11ae"},{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":true,"only_cost_estimated":true},"started_at":1798628310.3562608,"first_token_ms":16,"duration_ms":23,"message_id":"86982e9bc41755e1728c4b623ffb6ef0"}],"notices":[],"settled_event":13,"created_at":1798628309.3446915,"ended_at":1798628310.3827693}]]');
INSERT INTO public.events VALUES (7, '6b18d81d5ea139773c38d1aaeab27b07', 1, '[[1,"turn",{"id":"6b18d81d5ea139773c38d1aaeab27b07","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"17c64362acab897588b07ffbe9e51169","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798628310.4785516,"ended_at":null,"message":{"id":"17c64362acab897588b07ffbe9e51169","parent_id":"86982e9bc41755e1728c4b623ffb6ef0","sibling_ids":["17c64362acab897588b07ffbe9e51169"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798628310.4669313},"asked":{"profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted"}}]]');
INSERT INTO public.events VALUES (8, '6b18d81d5ea139773c38d1aaeab27b07', 4, '[[2,"delta",{"text":"A first try"}],[3,"message",{"id":"a5bed601522514174c196dae5e3b6200","parent_id":"17c64362acab897588b07ffbe9e51169","sibling_ids":["a5bed601522514174c196dae5e3b6200"],"role":"assistant","parts":[{"type":"text","text":"A first try"}],"turn_id":"6b18d81d5ea139773c38d1aaeab27b07","origin":null,"created_at":1798628310.5376928}],[4,"done",{"id":"6b18d81d5ea139773c38d1aaeab27b07","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"17c64362acab897588b07ffbe9e51169","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.5232077,"first_token_ms":10,"duration_ms":11,"message_id":"a5bed601522514174c196dae5e3b6200"}],"notices":[],"settled_event":4,"created_at":1798628310.4785516,"ended_at":1798628310.5378168}]]');
INSERT INTO public.events VALUES (9, '929676f57891a65a901ab0c00714efb3', 1, '[[1,"turn",{"id":"929676f57891a65a901ab0c00714efb3","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"17c64362acab897588b07ffbe9e51169","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798628310.5862522,"ended_at":null,"message":{"id":"17c64362acab897588b07ffbe9e51169","parent_id":"86982e9bc41755e1728c4b623ffb6ef0","sibling_ids":["17c64362acab897588b07ffbe9e51169"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798628310.4669313},"asked":{"profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted"}}]]');
INSERT INTO public.events VALUES (10, '929676f57891a65a901ab0c00714efb3', 4, '[[2,"delta",{"text":"A second try:\n\n```python\nsales.mean()\n```"}],[3,"message",{"id":"10d2b6f258b886b4e1fba9867fcd918d","parent_id":"17c64362acab897588b07ffbe9e51169","sibling_ids":["a5bed601522514174c196dae5e3b6200","10d2b6f258b886b4e1fba9867fcd918d"],"role":"assistant","parts":[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}],"turn_id":"929676f57891a65a901ab0c00714efb3","origin":null,"created_at":1798628310.6533833}],[4,"done",{"id":"929676f57891a65a901ab0c00714efb3","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"17c64362acab897588b07ffbe9e51169","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.6386504,"first_token_ms":11,"duration_ms":14,"message_id":"10d2b6f258b886b4e1fba9867fcd918d"}],"notices":[],"settled_event":4,"created_at":1798628310.5862522,"ended_at":1798628310.6535437}]]');
INSERT INTO public.events VALUES (11, '69a8ecca01f80a5cb74b903c790b8ac9', 1, '[[1,"turn",{"id":"69a8ecca01f80a5cb74b903c790b8ac9","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"7d27a0d35a084c8d4daad0e58d637d48","profile_id":null,"status":"running","error":null,"finish":null,"arena":{"sides":[{"profile_id":"7e7fa3122b03642dc866612671f0d407","name":"Scripted","model":"scripted","message_id":null,"error":null},{"profile_id":"9349f961edf7e063d43d0af42ea23115","name":"Spare","model":"spare","message_id":null,"error":null}],"vote":null},"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798628310.7997034,"ended_at":null,"message":{"id":"7d27a0d35a084c8d4daad0e58d637d48","parent_id":"10d2b6f258b886b4e1fba9867fcd918d","sibling_ids":["7d27a0d35a084c8d4daad0e58d637d48"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}],"turn_id":null,"origin":null,"created_at":1798628310.7879384},"asked":{"profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted"}}]]');
INSERT INTO public.events VALUES (12, '69a8ecca01f80a5cb74b903c790b8ac9', 3, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}],[3,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}]]');
INSERT INTO public.events VALUES (13, '69a8ecca01f80a5cb74b903c790b8ac9', 8, '[[4,"delta",{"text":"ok"}],[5,"rival",{"type":"delta","text":"ok"}],[6,"message",{"id":"db59c4a7e77f07ed252bb755a63ba36e","parent_id":"7d27a0d35a084c8d4daad0e58d637d48","sibling_ids":["db59c4a7e77f07ed252bb755a63ba36e","647b204ed3d4a498b9a6cf78aed37fe3"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"69a8ecca01f80a5cb74b903c790b8ac9","origin":null,"created_at":1798628310.841346}],[7,"message",{"id":"647b204ed3d4a498b9a6cf78aed37fe3","parent_id":"7d27a0d35a084c8d4daad0e58d637d48","sibling_ids":["db59c4a7e77f07ed252bb755a63ba36e","647b204ed3d4a498b9a6cf78aed37fe3"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"69a8ecca01f80a5cb74b903c790b8ac9","origin":null,"created_at":1798628310.8671155}],[8,"done",{"id":"69a8ecca01f80a5cb74b903c790b8ac9","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"7d27a0d35a084c8d4daad0e58d637d48","profile_id":null,"status":"completed","error":null,"finish":null,"arena":{"sides":[{"profile_id":"7e7fa3122b03642dc866612671f0d407","name":"Scripted","model":"scripted","message_id":"db59c4a7e77f07ed252bb755a63ba36e","error":null,"finish":"stop"},{"profile_id":"9349f961edf7e063d43d0af42ea23115","name":"Spare","model":"spare","message_id":"647b204ed3d4a498b9a6cf78aed37fe3","error":null,"finish":"stop"}],"vote":null},"approval":null,"usage":{"input_tokens":534,"output_tokens":2,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000542,"estimated":true,"requests":2,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.8191862,"first_token_ms":21,"duration_ms":22,"message_id":"db59c4a7e77f07ed252bb755a63ba36e"},{"purpose":"answer","profile_id":"9349f961edf7e063d43d0af42ea23115","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.8207202,"first_token_ms":41,"duration_ms":46,"message_id":"647b204ed3d4a498b9a6cf78aed37fe3"}],"notices":[],"settled_event":8,"created_at":1798628310.7997034,"ended_at":1798628310.8674176}]]');
INSERT INTO public.events VALUES (14, 'fb3d966651ad2bd384abd9b3dc3a9761', 1, '[[1,"turn",{"id":"fb3d966651ad2bd384abd9b3dc3a9761","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"30165a8965b8a2dc1ce6ea7f83aab576","profile_id":"9349f961edf7e063d43d0af42ea23115","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798628311.0097344,"ended_at":null,"message":{"id":"30165a8965b8a2dc1ce6ea7f83aab576","parent_id":"647b204ed3d4a498b9a6cf78aed37fe3","sibling_ids":["30165a8965b8a2dc1ce6ea7f83aab576"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798628311.0012534},"asked":{"profile_id":"9349f961edf7e063d43d0af42ea23115","model":"spare"}}]]');
INSERT INTO public.events VALUES (15, 'fb3d966651ad2bd384abd9b3dc3a9761', 3, '[[2,"message",{"id":"b7234b518bf583a1aedc4e2cb5ebd11a","parent_id":"30165a8965b8a2dc1ce6ea7f83aab576","sibling_ids":["b7234b518bf583a1aedc4e2cb5ebd11a"],"role":"assistant","parts":[{"type":"tool_call","call_id":"call_20737388966706","name":"write","arguments":{"text":"b"}}],"turn_id":"fb3d966651ad2bd384abd9b3dc3a9761","origin":null,"created_at":1798628311.0955932}],[3,"tool_call",{"type":"tool_call","call_id":"call_20737388966706","name":"write","arguments":{"text":"b"}}]]');
INSERT INTO public.events VALUES (16, 'fb3d966651ad2bd384abd9b3dc3a9761', 4, '[[4,"tool_start",{"call_id":"call_20737388966706"}]]');
INSERT INTO public.events VALUES (17, 'fb3d966651ad2bd384abd9b3dc3a9761', 6, '[[5,"message",{"id":"fac97d8148a9334a6598dd2ff7a8ed22","parent_id":"b7234b518bf583a1aedc4e2cb5ebd11a","sibling_ids":["fac97d8148a9334a6598dd2ff7a8ed22"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_20737388966706","outcome":"ok","text":"ran write","changes":true,"duration_ms":58}],"turn_id":"fb3d966651ad2bd384abd9b3dc3a9761","origin":null,"created_at":1798628311.205457}],[6,"tool_result",{"type":"tool_result","call_id":"call_20737388966706","outcome":"ok","text":"ran write","changes":true,"duration_ms":58}]]');
INSERT INTO public.events VALUES (18, 'fb3d966651ad2bd384abd9b3dc3a9761', 7, '[[7,"done",{"id":"fb3d966651ad2bd384abd9b3dc3a9761","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"30165a8965b8a2dc1ce6ea7f83aab576","profile_id":"9349f961edf7e063d43d0af42ea23115","status":"failed","error":{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. The profile has no key: add one.","profile_id":"9349f961edf7e063d43d0af42ea23115"},"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"9349f961edf7e063d43d0af42ea23115","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"only_cost_estimated":false},"started_at":1798628311.0761766,"first_token_ms":null,"duration_ms":19,"message_id":"b7234b518bf583a1aedc4e2cb5ebd11a"}],"notices":[],"settled_event":7,"created_at":1798628311.0097344,"ended_at":1798628311.2697887}]]');
INSERT INTO public.events VALUES (19, 'd3a84a80742ccefedc4b1ce9e38ef8d6', 1, '[[1,"turn",{"id":"d3a84a80742ccefedc4b1ce9e38ef8d6","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"30165a8965b8a2dc1ce6ea7f83aab576","profile_id":"9349f961edf7e063d43d0af42ea23115","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798628311.3411973,"ended_at":null,"message":{"id":"30165a8965b8a2dc1ce6ea7f83aab576","parent_id":"647b204ed3d4a498b9a6cf78aed37fe3","sibling_ids":["30165a8965b8a2dc1ce6ea7f83aab576"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798628311.0012534},"asked":{"profile_id":"9349f961edf7e063d43d0af42ea23115","model":"spare"}}]]');
INSERT INTO public.events VALUES (20, 'd3a84a80742ccefedc4b1ce9e38ef8d6', 4, '[[2,"delta",{"text":"Written once"}],[3,"message",{"id":"eae69aedd2aa44c34e66a6c7d3718b5e","parent_id":"fac97d8148a9334a6598dd2ff7a8ed22","sibling_ids":["eae69aedd2aa44c34e66a6c7d3718b5e"],"role":"assistant","parts":[{"type":"text","text":"Written once"}],"turn_id":"d3a84a80742ccefedc4b1ce9e38ef8d6","origin":null,"created_at":1798628311.4221442}],[4,"done",{"id":"d3a84a80742ccefedc4b1ce9e38ef8d6","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"30165a8965b8a2dc1ce6ea7f83aab576","profile_id":"9349f961edf7e063d43d0af42ea23115","status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"9349f961edf7e063d43d0af42ea23115","model":"spare","usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true,"only_cost_estimated":false},"started_at":1798628311.4151251,"first_token_ms":6,"duration_ms":7,"message_id":"eae69aedd2aa44c34e66a6c7d3718b5e"}],"notices":[],"settled_event":4,"created_at":1798628311.3411973,"ended_at":1798628311.4267013}]]');
INSERT INTO public.events VALUES (21, '453315e277d1fddbfaa8b95c0922a3fe', 1, '[[1,"turn",{"id":"453315e277d1fddbfaa8b95c0922a3fe","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"72d829e0d5dfbe8a72354b92b0784477","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798628311.5013378,"ended_at":null,"message":{"id":"72d829e0d5dfbe8a72354b92b0784477","parent_id":"eae69aedd2aa44c34e66a6c7d3718b5e","sibling_ids":["72d829e0d5dfbe8a72354b92b0784477"],"role":"user","parts":[{"type":"text","text":"Fail"}],"turn_id":null,"origin":null,"created_at":1798628311.4983525},"asked":{"profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted"}}]]');
INSERT INTO public.events VALUES (22, '453315e277d1fddbfaa8b95c0922a3fe', 2, '[[2,"done",{"id":"453315e277d1fddbfaa8b95c0922a3fe","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"72d829e0d5dfbe8a72354b92b0784477","profile_id":null,"status":"failed","error":{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Check the profile''s key.","profile_id":"7e7fa3122b03642dc866612671f0d407"},"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":2,"created_at":1798628311.5013378,"ended_at":1798628311.6135554}]]');
INSERT INTO public.events VALUES (23, 'c02a60414958906171d2282bc1c5505e', 1, '[[1,"turn",{"id":"c02a60414958906171d2282bc1c5505e","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"d0d67c5cff3579873a25dee5e53578c0","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798628311.716033,"ended_at":null,"message":{"id":"d0d67c5cff3579873a25dee5e53578c0","parent_id":"72d829e0d5dfbe8a72354b92b0784477","sibling_ids":["d0d67c5cff3579873a25dee5e53578c0"],"role":"user","parts":[{"type":"text","text":"Stop"}],"turn_id":null,"origin":null,"created_at":1798628311.68856},"asked":{"profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted"}}]]');
INSERT INTO public.events VALUES (24, 'c02a60414958906171d2282bc1c5505e', 4, '[[2,"delta",{"text":"Half of it"}],[3,"message",{"id":"b4067b90dd29c029d9c97adac31333b0","parent_id":"d0d67c5cff3579873a25dee5e53578c0","sibling_ids":["b4067b90dd29c029d9c97adac31333b0"],"role":"assistant","parts":[{"type":"text","text":"Half of it"}],"turn_id":"c02a60414958906171d2282bc1c5505e","origin":null,"created_at":1798628311.8450785}],[4,"done",{"id":"c02a60414958906171d2282bc1c5505e","conversation_id":"b0539ea086ccca4a357e7d271b4902fb","message_id":"d0d67c5cff3579873a25dee5e53578c0","profile_id":null,"status":"stopped","error":null,"finish":"cut_off","arena":null,"approval":null,"usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true,"only_cost_estimated":false},"started_at":1798628311.8304331,"first_token_ms":10,"duration_ms":14,"message_id":"b4067b90dd29c029d9c97adac31333b0"}],"notices":[],"settled_event":4,"created_at":1798628311.716033,"ended_at":1798628311.845126}]]');
INSERT INTO public.messages VALUES (1, 'fbe9c7e20e5aea2817847d60c93c21e5', 'b0539ea086ccca4a357e7d271b4902fb', NULL, 'user', NULL, NULL, 1798628309.3144195, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}]');
INSERT INTO public.messages VALUES (2, '4c83c3fdc35849447a80520c79ea11ae', 'b0539ea086ccca4a357e7d271b4902fb', 'fbe9c7e20e5aea2817847d60c93c21e5', 'assistant', 'c5ae8a8ab1975d421a6653300fc277b3', NULL, 1798628310.1914828, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":{"protocol":"openai","reasoning_content":true,"calls":[{"id":"call_20736482600209","extra_content":null}]}}', '[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_20736482600209","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]');
INSERT INTO public.messages VALUES (3, 'a646740d081792dfc8100d4eb92c5396', 'b0539ea086ccca4a357e7d271b4902fb', '4c83c3fdc35849447a80520c79ea11ae', 'tool', 'c5ae8a8ab1975d421a6653300fc277b3', NULL, 1798628310.3429189, NULL, NULL, '[{"type":"tool_result","call_id":"call_20736482600209","outcome":"ok","text":"ran write","changes":true,"duration_ms":84}]');
INSERT INTO public.messages VALUES (4, '86982e9bc41755e1728c4b623ffb6ef0', 'b0539ea086ccca4a357e7d271b4902fb', 'a646740d081792dfc8100d4eb92c5396', 'assistant', 'c5ae8a8ab1975d421a6653300fc277b3', NULL, 1798628310.3825986, '{"issuer":"openai http://model.invalid/v1 scripted","through":null,"reported":900,"estimated":2046,"size":{"words":116,"tools":44,"passing":1639}}', '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"In **euros**."}]');
INSERT INTO public.messages VALUES (5, '17c64362acab897588b07ffbe9e51169', 'b0539ea086ccca4a357e7d271b4902fb', '86982e9bc41755e1728c4b623ffb6ef0', 'user', NULL, NULL, 1798628310.4669313, NULL, NULL, '[{"type":"text","text":"And the mean?"}]');
INSERT INTO public.messages VALUES (6, 'a5bed601522514174c196dae5e3b6200', 'b0539ea086ccca4a357e7d271b4902fb', '17c64362acab897588b07ffbe9e51169', 'assistant', '6b18d81d5ea139773c38d1aaeab27b07', NULL, 1798628310.5376928, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A first try"}]');
INSERT INTO public.messages VALUES (7, '10d2b6f258b886b4e1fba9867fcd918d', 'b0539ea086ccca4a357e7d271b4902fb', '17c64362acab897588b07ffbe9e51169', 'assistant', '929676f57891a65a901ab0c00714efb3', NULL, 1798628310.6533833, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}]');
INSERT INTO public.messages VALUES (8, '7d27a0d35a084c8d4daad0e58d637d48', 'b0539ea086ccca4a357e7d271b4902fb', '10d2b6f258b886b4e1fba9867fcd918d', 'user', NULL, NULL, 1798628310.7879384, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}]');
INSERT INTO public.messages VALUES (9, 'db59c4a7e77f07ed252bb755a63ba36e', 'b0539ea086ccca4a357e7d271b4902fb', '7d27a0d35a084c8d4daad0e58d637d48', 'assistant', '69a8ecca01f80a5cb74b903c790b8ac9', NULL, 1798628310.841346, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (10, '647b204ed3d4a498b9a6cf78aed37fe3', 'b0539ea086ccca4a357e7d271b4902fb', '7d27a0d35a084c8d4daad0e58d637d48', 'assistant', '69a8ecca01f80a5cb74b903c790b8ac9', NULL, 1798628310.8671155, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (11, '30165a8965b8a2dc1ce6ea7f83aab576', 'b0539ea086ccca4a357e7d271b4902fb', '647b204ed3d4a498b9a6cf78aed37fe3', 'user', NULL, NULL, 1798628311.0012534, NULL, NULL, '[{"type":"text","text":"Write it down"}]');
INSERT INTO public.messages VALUES (12, 'b7234b518bf583a1aedc4e2cb5ebd11a', 'b0539ea086ccca4a357e7d271b4902fb', '30165a8965b8a2dc1ce6ea7f83aab576', 'assistant', 'fb3d966651ad2bd384abd9b3dc3a9761', NULL, 1798628311.0955932, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":{"protocol":"openai","calls":[{"id":"call_20737388966706","extra_content":null}]}}', '[{"type":"tool_call","call_id":"call_20737388966706","name":"write","arguments":{"text":"b"}}]');
INSERT INTO public.messages VALUES (13, 'fac97d8148a9334a6598dd2ff7a8ed22', 'b0539ea086ccca4a357e7d271b4902fb', 'b7234b518bf583a1aedc4e2cb5ebd11a', 'tool', 'fb3d966651ad2bd384abd9b3dc3a9761', NULL, 1798628311.205457, NULL, NULL, '[{"type":"tool_result","call_id":"call_20737388966706","outcome":"ok","text":"ran write","changes":true,"duration_ms":58}]');
INSERT INTO public.messages VALUES (14, 'eae69aedd2aa44c34e66a6c7d3718b5e', 'b0539ea086ccca4a357e7d271b4902fb', 'fac97d8148a9334a6598dd2ff7a8ed22', 'assistant', 'd3a84a80742ccefedc4b1ce9e38ef8d6', NULL, 1798628311.4221442, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"Written once"}]');
INSERT INTO public.messages VALUES (15, '72d829e0d5dfbe8a72354b92b0784477', 'b0539ea086ccca4a357e7d271b4902fb', 'eae69aedd2aa44c34e66a6c7d3718b5e', 'user', NULL, NULL, 1798628311.4983525, NULL, NULL, '[{"type":"text","text":"Fail"}]');
INSERT INTO public.messages VALUES (16, 'd0d67c5cff3579873a25dee5e53578c0', 'b0539ea086ccca4a357e7d271b4902fb', '72d829e0d5dfbe8a72354b92b0784477', 'user', NULL, NULL, 1798628311.68856, NULL, NULL, '[{"type":"text","text":"Stop"}]');
INSERT INTO public.messages VALUES (17, 'b4067b90dd29c029d9c97adac31333b0', 'b0539ea086ccca4a357e7d271b4902fb', 'd0d67c5cff3579873a25dee5e53578c0', 'assistant', 'c02a60414958906171d2282bc1c5505e', NULL, 1798628311.8450785, NULL, NULL, '[{"type":"text","text":"Half of it"}]');
INSERT INTO public.profiles VALUES ('9349f961edf7e063d43d0af42ea23115', 'analyst', '{"name":"Spare","base_url":"http://model.invalid/v1","model":"spare","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', false, '[]', '{}', 1798628307.57094);
INSERT INTO public.profiles VALUES ('7e7fa3122b03642dc866612671f0d407', 'analyst', '{"name":"Scripted","base_url":"http://model.invalid/v1","model":"scripted","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', true, '["X-Team"]', '{}', 1798628307.6277936);
INSERT INTO public.requests VALUES (1, 'analyst', 1798628310.170834, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true, false);
INSERT INTO public.requests VALUES (2, 'analyst', 1798628310.3562608, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, true, true);
INSERT INTO public.requests VALUES (3, 'analyst', 1798628310.5232077, 'answer', 'scripted', 2068, 4, 0, 0, 0.002084, true, false);
INSERT INTO public.requests VALUES (4, 'analyst', 1798628310.6386504, 'answer', 'scripted', 2068, 14, 0, 0, 0.002124, true, false);
INSERT INTO public.requests VALUES (5, 'analyst', 1798628310.706531, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true, false);
INSERT INTO public.requests VALUES (6, 'analyst', 1798628310.8191862, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (7, 'analyst', 1798628310.8207202, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (8, 'analyst', 1798628311.0761766, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true, false);
INSERT INTO public.requests VALUES (9, 'analyst', 1798628311.4151251, 'answer', 'spare', 501, 4, 0, 0, 0.000517, true, false);
INSERT INTO public.requests VALUES (10, 'analyst', 1798628311.8304331, 'answer', 'scripted', 533, 4, 0, 0, 0.000549, true, false);
INSERT INTO public.requests VALUES (11, 'analyst', 1798628312.116008, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true, false);
INSERT INTO public.requests VALUES (12, 'analyst', 1798628312.3206723, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, true, true);
INSERT INTO public.requests VALUES (13, 'analyst', 1798628312.4306245, 'answer', 'scripted', 2068, 4, 0, 0, 0.002084, true, false);
INSERT INTO public.requests VALUES (14, 'analyst', 1798628312.5030854, 'answer', 'scripted', 2068, 14, 0, 0, 0.002124, true, false);
INSERT INTO public.requests VALUES (15, 'analyst', 1798628312.5544832, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true, false);
INSERT INTO public.requests VALUES (16, 'analyst', 1798628312.6575444, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (17, 'analyst', 1798628312.655623, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (18, 'analyst', 1798628312.95294, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true, false);
INSERT INTO public.requests VALUES (19, 'analyst', 1798628313.1085916, 'answer', 'spare', 501, 4, 0, 0, 0.000517, true, false);
INSERT INTO public.requests VALUES (20, 'analyst', 1798628313.5233033, 'answer', 'scripted', 533, 4, 0, 0, 0.000549, true, false);
INSERT INTO public.search_texts VALUES (1, 'b0539ea086ccca4a357e7d271b4902fb', NULL, 'sales, 销售 📈
,售销📈');
INSERT INTO public.search_texts VALUES (2, 'b0539ea086ccca4a357e7d271b4902fb', 'fbe9c7e20e5aea2817847d60c93c21e5', 'how is revenue counted?
?');
INSERT INTO public.search_texts VALUES (3, 'b0539ea086ccca4a357e7d271b4902fb', '4c83c3fdc35849447a80520c79ea11ae', 'noting it
');
INSERT INTO public.search_texts VALUES (4, 'b0539ea086ccca4a357e7d271b4902fb', '86982e9bc41755e1728c4b623ffb6ef0', 'in **euros**.
*.');
INSERT INTO public.search_texts VALUES (5, 'b0539ea086ccca4a357e7d271b4902fb', '17c64362acab897588b07ffbe9e51169', 'and the mean?
?');
INSERT INTO public.search_texts VALUES (6, 'b0539ea086ccca4a357e7d271b4902fb', 'a5bed601522514174c196dae5e3b6200', 'a first try
');
INSERT INTO public.search_texts VALUES (7, 'b0539ea086ccca4a357e7d271b4902fb', '10d2b6f258b886b4e1fba9867fcd918d', 'a second try:
```python
sales.mean()
```
().:`');
INSERT INTO public.search_texts VALUES (8, 'b0539ea086ccca4a357e7d271b4902fb', '7d27a0d35a084c8d4daad0e58d637d48', 'which is better?
?');
INSERT INTO public.search_texts VALUES (9, 'b0539ea086ccca4a357e7d271b4902fb', 'db59c4a7e77f07ed252bb755a63ba36e', 'ok
');
INSERT INTO public.search_texts VALUES (10, 'b0539ea086ccca4a357e7d271b4902fb', '647b204ed3d4a498b9a6cf78aed37fe3', 'ok
');
INSERT INTO public.search_texts VALUES (11, 'b0539ea086ccca4a357e7d271b4902fb', '30165a8965b8a2dc1ce6ea7f83aab576', 'write it down
');
INSERT INTO public.search_texts VALUES (12, 'b0539ea086ccca4a357e7d271b4902fb', 'eae69aedd2aa44c34e66a6c7d3718b5e', 'written once
');
INSERT INTO public.search_texts VALUES (13, 'b0539ea086ccca4a357e7d271b4902fb', '72d829e0d5dfbe8a72354b92b0784477', 'fail
');
INSERT INTO public.search_texts VALUES (14, 'b0539ea086ccca4a357e7d271b4902fb', 'd0d67c5cff3579873a25dee5e53578c0', 'stop
');
INSERT INTO public.search_texts VALUES (15, 'b0539ea086ccca4a357e7d271b4902fb', 'b4067b90dd29c029d9c97adac31333b0', 'half of it
');
INSERT INTO public.secrets VALUES ('analyst', 'profile 7e7fa3122b03642dc866612671f0d407', '\xf2f1eb970d882afd251b64fc35ca789f11c049446a599e545b46aa2346fbf4a7207a5473b868cc56dfacdcbcd876f27b82d32a3a80bc0251829a581169caa7906bc0a77b2d2440a6837065f1b224afa3cb5ca788243c44');
INSERT INTO public.shares VALUES ('1a74b5438be930f4da0586ddbbd14668', '7c20a64a75347c18219608650beebf122eb98638', 'analyst', 'b0539ea086ccca4a357e7d271b4902fb', 'Sales, 销售 📈', '[]', 15, true, false, false, 1798628313.706857, NULL, '\x7b0a2022666f726d6174223a20226a7570797465722d686f737465642d63686174222c0a202276657273696f6e223a20312c0a20227469746c65223a202253616c65732c20e99480e594ae20f09f9388222c0a202274616773223a205b5d2c0a202273797374656d5f70726f6d7074223a206e756c6c2c0a20226d65737361676573223a205b0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632383330392e333134343139352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022696d616765222c0a2020202020226174746163686d656e745f6964223a20226334313463643065323034646539373466373337353363376532386437363338222c0a2020202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202020226e616d65223a2022706c6f742e706e67220a202020207d2c0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022486f7720697320726576656e756520636f756e7465643f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632383331302e313931343832382c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224e6f74696e67206974220a202020207d2c0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f3230373336343832363030323039222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202261220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383632383331302e333432393138392c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f3230373336343832363030323039222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2038340a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632383331302e333832353938362c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022496e202a2a6575726f732a2a2e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632383331302e343636393331332c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022416e6420746865206d65616e3f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632383331302e363533333833332c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202241207365636f6e64207472793a5c6e5c6e606060707974686f6e5c6e73616c65732e6d65616e28295c6e606060220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632383331302e373837393338342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225768696368206973206265747465723f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632383331302e383637313135352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20226f6b220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632383331312e303031323533342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022577269746520697420646f776e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632383331312e303935353933322c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f3230373337333838393636373036222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202262220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383632383331312e3230353435372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f3230373337333838393636373036222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2035380a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632383331312e343232313434322c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225772697474656e206f6e6365220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632383331312e343938333532352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224661696c220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632383331312e36383835362c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202253746f70220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632383331312e383435303738352c0a20202022756e66696e6973686564223a20747275652c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202248616c66206f66206974220a202020207d0a2020205d0a20207d0a205d2c0a202273756d6d617279223a206e756c6c2c0a2022696d61676573223a207b0a2020226334313463643065323034646539373466373337353363376532386437363338223a207b0a202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202264617461223a20226956424f5277304b47676f414141414e5355684555674141414145414141414243415941414141664663534a4141414144556c4551565234326d50387a3842514477414568514741684b6d4d495141414141424a52553545726b4a6767673d3d220a20207d0a207d0a7d0a');
INSERT INTO public.tags VALUES ('b0539ea086ccca4a357e7d271b4902fb', 'work');
INSERT INTO public.turns VALUES ('c5ae8a8ab1975d421a6653300fc277b3', 'analyst', 'b0539ea086ccca4a357e7d271b4902fb', 'fbe9c7e20e5aea2817847d60c93c21e5', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.170834,"first_token_ms":10,"duration_ms":20,"message_id":"4c83c3fdc35849447a80520c79ea11ae"},{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":true,"only_cost_estimated":true},"started_at":1798628310.3562608,"first_token_ms":16,"duration_ms":23,"message_id":"86982e9bc41755e1728c4b623ffb6ef0"}]', '[]', NULL, NULL, NULL, 13, 1798628309.3446915, 1798628310.3827693, 'host 10435 eebd358744057e2177f9cfb73985ce2d', 1798628320.3841524, false, NULL, NULL);
INSERT INTO public.turns VALUES ('6b18d81d5ea139773c38d1aaeab27b07', 'analyst', 'b0539ea086ccca4a357e7d271b4902fb', '17c64362acab897588b07ffbe9e51169', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.5232077,"first_token_ms":10,"duration_ms":11,"message_id":"a5bed601522514174c196dae5e3b6200"}]', '[]', NULL, NULL, NULL, 4, 1798628310.4785516, 1798628310.5378168, 'host 10435 eebd358744057e2177f9cfb73985ce2d', 1798628320.5384462, false, NULL, NULL);
INSERT INTO public.turns VALUES ('929676f57891a65a901ab0c00714efb3', 'analyst', 'b0539ea086ccca4a357e7d271b4902fb', '17c64362acab897588b07ffbe9e51169', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.6386504,"first_token_ms":11,"duration_ms":14,"message_id":"10d2b6f258b886b4e1fba9867fcd918d"}]', '[]', NULL, NULL, NULL, 4, 1798628310.5862522, 1798628310.6535437, 'host 10435 eebd358744057e2177f9cfb73985ce2d', 1798628320.655315, false, NULL, NULL);
INSERT INTO public.turns VALUES ('69a8ecca01f80a5cb74b903c790b8ac9', 'analyst', 'b0539ea086ccca4a357e7d271b4902fb', '7d27a0d35a084c8d4daad0e58d637d48', NULL, 'completed', NULL, NULL, '[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.8191862,"first_token_ms":21,"duration_ms":22,"message_id":"db59c4a7e77f07ed252bb755a63ba36e"},{"purpose":"answer","profile_id":"9349f961edf7e063d43d0af42ea23115","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798628310.8207202,"first_token_ms":41,"duration_ms":46,"message_id":"647b204ed3d4a498b9a6cf78aed37fe3"}]', '[]', '{"sides":[{"profile_id":"7e7fa3122b03642dc866612671f0d407","name":"Scripted","model":"scripted","message_id":"db59c4a7e77f07ed252bb755a63ba36e","error":null,"finish":"stop"},{"profile_id":"9349f961edf7e063d43d0af42ea23115","name":"Spare","model":"spare","message_id":"647b204ed3d4a498b9a6cf78aed37fe3","error":null,"finish":"stop"}],"vote":"second"}', NULL, NULL, 8, 1798628310.7997034, 1798628310.8674176, 'host 10435 eebd358744057e2177f9cfb73985ce2d', 1798628320.8746655, false, NULL, NULL);
INSERT INTO public.turns VALUES ('fb3d966651ad2bd384abd9b3dc3a9761', 'analyst', 'b0539ea086ccca4a357e7d271b4902fb', '30165a8965b8a2dc1ce6ea7f83aab576', NULL, 'failed', '{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. The profile has no key: add one.","profile_id":"9349f961edf7e063d43d0af42ea23115"}', 'stop', '[{"purpose":"answer","profile_id":"9349f961edf7e063d43d0af42ea23115","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"only_cost_estimated":false},"started_at":1798628311.0761766,"first_token_ms":null,"duration_ms":19,"message_id":"b7234b518bf583a1aedc4e2cb5ebd11a"}]', '[]', NULL, NULL, NULL, 7, 1798628311.0097344, 1798628311.2697887, 'host 10435 eebd358744057e2177f9cfb73985ce2d', 1798628321.270686, false, NULL, '9349f961edf7e063d43d0af42ea23115');
INSERT INTO public.turns VALUES ('d3a84a80742ccefedc4b1ce9e38ef8d6', 'analyst', 'b0539ea086ccca4a357e7d271b4902fb', '30165a8965b8a2dc1ce6ea7f83aab576', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"9349f961edf7e063d43d0af42ea23115","model":"spare","usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true,"only_cost_estimated":false},"started_at":1798628311.4151251,"first_token_ms":6,"duration_ms":7,"message_id":"eae69aedd2aa44c34e66a6c7d3718b5e"}]', '[]', NULL, NULL, NULL, 4, 1798628311.3411973, 1798628311.4267013, 'host 10435 eebd358744057e2177f9cfb73985ce2d', 1798628321.4272482, false, NULL, '9349f961edf7e063d43d0af42ea23115');
INSERT INTO public.turns VALUES ('453315e277d1fddbfaa8b95c0922a3fe', 'analyst', 'b0539ea086ccca4a357e7d271b4902fb', '72d829e0d5dfbe8a72354b92b0784477', NULL, 'failed', '{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Check the profile''s key.","profile_id":"7e7fa3122b03642dc866612671f0d407"}', NULL, '[]', '[]', NULL, NULL, NULL, 2, 1798628311.5013378, 1798628311.6135554, 'host 10435 eebd358744057e2177f9cfb73985ce2d', 1798628321.6143277, false, NULL, NULL);
INSERT INTO public.turns VALUES ('c02a60414958906171d2282bc1c5505e', 'analyst', 'b0539ea086ccca4a357e7d271b4902fb', 'd0d67c5cff3579873a25dee5e53578c0', NULL, 'stopped', NULL, 'cut_off', '[{"purpose":"answer","profile_id":"7e7fa3122b03642dc866612671f0d407","model":"scripted","usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true,"only_cost_estimated":false},"started_at":1798628311.8304331,"first_token_ms":10,"duration_ms":14,"message_id":"b4067b90dd29c029d9c97adac31333b0"}]', '[]', NULL, NULL, NULL, 4, 1798628311.716033, 1798628311.845126, 'host 10435 eebd358744057e2177f9cfb73985ce2d', 1798628321.8593469, false, NULL, NULL);
INSERT INTO public.votes VALUES ('69a8ecca01f80a5cb74b903c790b8ac9', 'analyst', 'scripted', 'spare', 'second');
INSERT INTO public.votes VALUES ('6d766579bab198dd568df5a3d4e616c7', 'analyst', 'scripted', 'spare', 'second');
SELECT pg_catalog.setval('public.cell_edits_number_seq', 1, true);
SELECT pg_catalog.setval('public.cuts_number_seq', 1, true);
SELECT pg_catalog.setval('public.events_number_seq', 24, true);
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
ALTER TABLE ONLY public.cell_edits
    ADD CONSTRAINT cell_edits_id_key UNIQUE (id);
ALTER TABLE ONLY public.cell_edits
    ADD CONSTRAINT cell_edits_pkey PRIMARY KEY (number);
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
CREATE INDEX ix_cell_edits_conversation_id ON public.cell_edits USING btree (conversation_id);
CREATE INDEX ix_cell_edits_notebook ON public.cell_edits USING btree (notebook);
CREATE INDEX ix_cell_edits_turn_id ON public.cell_edits USING btree (turn_id);
CREATE INDEX ix_checkpoints_conversation_id ON public.checkpoints USING btree (conversation_id);
CREATE INDEX ix_jobs_conversation_id ON public.jobs USING btree (conversation_id);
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
