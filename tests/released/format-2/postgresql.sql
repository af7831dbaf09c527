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
ALTER TABLE ONLY public.cell_edits ALTER COLUMN number SET DEFAULT nextval('public.cell_edits_number_seq'::regclass);
ALTER TABLE ONLY public.cuts ALTER COLUMN number SET DEFAULT nextval('public.cuts_number_seq'::regclass);
ALTER TABLE ONLY public.events ALTER COLUMN number SET DEFAULT nextval('public.events_number_seq'::regclass);
ALTER TABLE ONLY public.messages ALTER COLUMN number SET DEFAULT nextval('public.messages_number_seq'::regclass);
ALTER TABLE ONLY public.requests ALTER COLUMN number SET DEFAULT nextval('public.requests_number_seq'::regclass);
ALTER TABLE ONLY public.search_texts ALTER COLUMN number SET DEFAULT nextval('public.search_texts_number_seq'::regclass);
ALTER TABLE ONLY public.turn_starts ALTER COLUMN number SET DEFAULT nextval('public.turn_starts_number_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('2');
INSERT INTO public.archives VALUES ('ed3b2e4ae3831a4b8554342513174303', 'analyst', 'Put away', 'put away', 1798626552.1970053, 17, 3159, '\x28b52ffd6408494d6200ba900c193a506b923630333333339300cc2ca61b678735da22415b36da41ba49ae6ceb893c07031f279e249960c65199c9dedc9236371a0a029acacc9313428d0179016301af3ccb47519e00043e85d638a1022d98a9d12e6c659a3f3439f22f6d6a3c3639dfd097f80c3783bf0f88e3be65a1b8cc5b98b74d65bef1acfd07e2c094626fb4487269b8bd975b0b5ecb9337c798f14c6cd48a71f34aaad55a0daac7ddfa9ffa045b7e7722f1cc5be54d068342a195a9cb33b4b9f61b0c9e41ce7d8fe4da5fee105a205bff26cc04032196ef882fb6769beaa81dfd887a19b75968a2bc5b2fe2d339f451ba848963e2e42c5db66ee7ce39a5f95e41226a850e4804532710db7894260bf29169aa657cc35c84e24dbc739b0b8872938b549ce390fa33788ffbf32d03fe04f396215f81cf26d271df52c1040cf91355515ebdcd439e446596e531945a2f8382798f4763bf211b5801221f0bfbb752e44c701e906fc857262a8d78b45ae697bb3c2ab3301e7f2d857dab280d3d0f88f2b23e9073ba116c533143e41673d5f3ad5e50b59410316f99305e49666516e4d8064dee7d8b9ce3b0c17db4463e0f08ad89655e02390e139097481c9179e73e470c40feb5d51100f39762692e40ce0372df83a913390e1b048a597330a294e2e3760b2a87889fb17f73f728dd396c5732c227df2d28177a4f080573cfb54c320f44aba69a596b0e4a7f4822159d6a2bb5c5a29233796b7f38007dff38efb847520887542fd7b3b58fc9596bd4ad618c933d39a574fd243fd7cee7412967a9416291e30a25879c465319c75d48902041c2a109b8374a6dc199228b1c5fe4e59f1aadb49a4fc771715acd1e0ca691f439e2a18f89a835dea65ea5b1cf30d710af29157331fa9b2bb633f59464f271444cbde45e5141c5636e069732941aeb7df749e4ef9230d11e96a02013e549d0644181c2c372afe3248ffe52996fac4d10c4b1b3fff47e96dabb7ce897bb4f4ac5e67125e49725a1b6e2bca6c1a8e4c953538e31d758515ebcc9a90d3c1a34a1d5be672e7dd726d6bee6c91d3be2199db947f48e954cd15d7bdd10e487d3657ba6b1ef1f144f599ea14923612ad3306f198099a8082c6e551e8f36e84281f112f98fd6ce644bcf622fd66c2ae65e2a941ec9a858c54bffe188efdef7489008101e8d5dd80f01c76c21b4480922185f93ee4af292dc382ab5267b70f99a8e977a35342394dcc9e5124d85665bb3d9d5ab76cc49a5576ebe7c25790638b773e560620e9b83d31bb553cdcca09ae85f6a8eb95cf39ff2d9127e6b8925cf39a744c8475a0ffd9b9237861c6b2dba72a73acad7e68a2fb6f7f7bad9522aca76d46db596d87251a2f53e7ba56f09bd9da5a492bbe687883d8f4d7e5a8bad8f492d883c7a8ad32130b923c5926beeedf543cbdb21e2945c726b057b22391dc56774a2ca739313013725273f52484135a5376e6abab49054cf587acebb39b9961a43b93a3176cf9ccf8e33a1843ef66408637ab938b57666b8dc940a4d9fc99bb1f4cc5d3616232a4bdc881b74ec3998204bf67346865294bc5a6bc7cd5b22e6ef7de888892382a414376bc849f4985a1edbb729e18291a58a08f537e4dfdadfbf83ef1fbf889e4b7eac916b6d3e843802044a01ad8e4bb15860810594024ac1030553e35bc68cb14eac640e150e15c7a1e21c074400011a8d8602118c85b5218302181260e0b18003e2000c0e0b10130560a8d03468171e4965800083056543010a6888064c092008a860a1b1c18263838606202020206ae38005d04406072a409020ce8ed9d986b9b4b934a94b4ccecd5b6aee2da145726aa9ee356765dc262eedd26aabb92977f139049f7c27254f08519b50beff6401b82722be8380bb7c8cefdc4a8f4c6463474c395649b5e49a356fe5182fc568394ce0a55a4bc87963687537b594a3568ba7f548f9ce43a5c73ec739ef78e02c3ce0e003f92a74c0c107e7210223752e3cf00002100ec5479c042e401cfa8ebdf44d1cc76d1e4d2294e44dc42eb5c61a4bdc1a72ab04728e8386978945ecdc628d27346fa9314a8d5942cc65f75c1fa39b68aae7626c523a9e9e14920af5b7776a9696eaa55863e789d9f96aacd962c83933d58a17ab66aaa1a49aa38428495fa54ec9172cf18cfb9fdc4a57bbe610e28490638b25c538c78827b8e51899b0d4d6856996e5ad4d683299ca308fbcb23c6a449afbae75e8a6e64409aea8d29c4c41a662e4c4d6fcff46663d53098267a0e2630e748e39232222224192e618d2091294e2489ec9adf401da92382971a3c4821293a6101549105d6546ebbd37b497124d41ded0db5ac19873b31720f77f98d4d4922597fd106de88fab3ca53dd620af5b210f1dcfd119c68c4a1fe5ccca289750d873f08b622477591d327b9582864b3dcc4be7888e5994bc2768bcc2bcd07bea8e3e2e40212ce5f26551e152bf8c05b0950aa8e4d0758aa7e1b7e77371415d942d9aad06d7a8fa5423903cda0d3712862b7965f10d834bc39188dc54a17d41b4e0c41ea5fa5487121905c20f50ee937677463a45c5fdd10ca7ded1fbb2b1d794a49ba42c8d88b29292ab25ebcf38b046afc471e0a43d9c22cfd76c38a6ad325d0c1a983608d259508665c76053f8fc272134906f631056ea9e2059d95454b0d4a61d05a16c52df33114b0b17ddbabb19e1b97b0f5def26201d76331c0c47a44470b637c8f63e31a5cc8e8a7e4ffe8ad3f5c9d18c5013d8dc0c7981d2187556942791496b80f0c2c6b4a31a18c63f74668bedfee9e81c9cf40b0a32ba54e643437fb711c757ce8a8863f1396e942c4e89e6018832be14aa80da5f369852da47af36da723bc84b214e7832714fca388ee2e47b2f4d402a15d7c2aeb7dc233dc28f6c45da7da447d3316fa1ed7437aac468d069fef3b93b4049fd6d4747f9e96eb4cc604671fb9cdb9d9e1b4bb9f83eb51aee699a1595b04a0af0c909370c53541161acf89655579121456bb637ab24c0c921cd9b117c34c07ad2bcd75424de6689c2b087141dbe61add521ffd8460ee3b363a54c65acb40e82c76935b84ac9778e9473b2b619b705829c54ce1f4d7d8f6f117950a4ad074ad798ba3764e8e4b435bef88c53ec12ea875a8bf080210d723e0efaf0c6867160377184a2b38338146dd762e12034cf8482a3dda1dc42c983f408b070edab4b19395d3c98ae9fed103615289f380dc24675fed731f89365d6c20204fee33dc236390fb680279098425a8c521c52e0525144f7ba82d87752c0fa4126c43eb6aa0f139107791938654b4504de8c1bf6cc83a60b6ec153404bfae663a753c48dc049609e85f3718ca03bc5022d14d9841d68400611e049885d8bc334b9cc324bd78c60989384cd25c327908cbdf9b10dc944211320a4f16efcd075ea1530030919855f7e0755128cbe74a030a176b67da0a4391892a177ec610a75c758f5ce9e2a7b45838343dc400b1e398fa9d640d27b6c46bd9e14ea280f5c795b29ed0f5509360710ffd137d2ea926aa37159bbd47afc7dad9384cdf8d4514a028ae104cd4af2cfd4efb655d7a4290c5276470788a83e1da83919d1039743318fdfc1632776b1866852b06333cf00784be50613e5f2080d34df4dcbd740a08c3e5cb2d2f4463cffb0d4905561ef83f8b1e4162f683a1dce9e5fb5f851271dbf4a8fde1bfb9de845abab3d2f941fd9dc99d5c5c48b7aec2829e04c95f99298c0944e2eabd5887403044cf5a1309a31fcc220af516ffe58d8f47f808ee2e676e572f76f06dcbaecbe3d2f5161a0a08a3fdb369bcfa2014cc92e6edc1a10e8841c28ad1350b65d8db30cc448c0947aef0b60db3828533c977d951a41a92f70414defc1cc1a64f6a904d0db2372e9a23de221ca985c54dd6ec19222d70ee0497b639934ce41c61b153420604801868d1c56c40785923e0eff74458336fbc0324d96473f9ca506eb498d755e84fbceeabb2992e9c453f9b487a6ca91f99b999744c6101cdc75881cd37a98fb3e05d59189d6f1dac6996755c8c47a5e93d955266ad7015355d20cc191d818a30accd461e828e17c92752be756db31f373fa361394b8d69701feb1baa1d8d7035c7d2d0e39fec344793f393cb9b7acfd355894b08960f1a4cbfb4b87cf0cb6ff89c0e8ea352d0ede5791ad198b83b0278ed7af572ff987b978db6cfab008b25c6ef559ef9867f26b355a8f88d74105fef1cd737dd0fe4678a8fd9c51b27f3bf8fe63f7991a26405bef471bcd19a7958e872d0eb633da3242b1ea61831de5a5a336aede5ea6066e56b99c237a216bde8ae46c1fd12ac48c139aa655d303c934f038c24ddd3ed9016e2f45cd61f6c82275f9c95aeb45450af9e0683d28baf2aad02c3568bd650f0e49e7a96a2a71c0f7a02c1b0eb5e35046180d647b395b1ac39480d50ab9311b36');
INSERT INTO public.attachments VALUES ('9e5feaa0c99cb9b0d28732e70e30fbbf', 'c414cd0e204de974f73753c7e28d7638', 'image/png', '\x89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000d4944415478da63fccfc0500f000485018084a98c210000000049454e44ae426082');
INSERT INTO public.checkpoints VALUES ('10fd4a52650037e9397d219e4781093f', '9e5feaa0c99cb9b0d28732e70e30fbbf', '"Revenue is in euros."', 4, 31, true, 1798626551.316604);
INSERT INTO public.conversations VALUES ('9e5feaa0c99cb9b0d28732e70e30fbbf', 'analyst', 'Sales, 销售 📈', true, '[]', true, '["work"]', NULL, '{"profile_id":"3670bdd34b535af3467590b114f8b033","model":null,"session_id":null,"system_prompt":null,"persona":null,"knowledge":["notes.md"],"budget":null,"summary_profile_id":null,"summary_prompt":null,"tool_approval":"auto","allowed_tools":[],"allowed_paths":[],"disabled_servers":[],"disabled_tools":[],"web_search":null,"web_fetch":null,"max_searches":3,"max_fetches":2,"web_prompt":null}', 'fb224b327f15bae2280b71c0072ea7a5', '{"input_tokens":9306,"output_tokens":88,"cached_tokens":100,"cache_write_tokens":0,"cost":0.009658,"estimated":true,"requests":10,"unreported":0,"searches":0,"fetches":0,"only_cost_estimated":false}', 33, 1798626550.403872, 1798626551.5857425);
INSERT INTO public.documents VALUES ('analyst', 'default profile', '"3670bdd34b535af3467590b114f8b033"');
INSERT INTO public.documents VALUES ('analyst', 'instructions', '{"about":"An analyst","style":"Brief"}');
INSERT INTO public.documents VALUES ('analyst', 'prompts', '{"70e2b77f27dc4b51ce67f6245f2283a0":{"id":"70e2b77f27dc4b51ce67f6245f2283a0","kind":"persona","name":"Reviewer","text":"Review the code.","opening":"","suggestions":["Any bugs?"]}}');
INSERT INTO public.documents VALUES ('analyst', 'root 9e5feaa0c99cb9b0d28732e70e30fbbf', '":/tmp/tmpuh1iq8xs/root"');
INSERT INTO public.documents VALUES ('analyst', 'branches 9e5feaa0c99cb9b0d28732e70e30fbbf', '[["91fad44aa2ca409ba23d093110b87d64",1798626551.376175],["4759744abe422a06011d4f57cc381544",1798626551.3780289]]');
INSERT INTO public.documents VALUES ('analyst', 'root ed3b2e4ae3831a4b8554342513174303', '":/tmp/tmpuh1iq8xs/root"');
INSERT INTO public.documents VALUES ('analyst', 'memory', '{"text":"- Prefers polars","enabled":true,"pending":["Works with sales data"],"origins":{"Works with sales data":[["9e5feaa0c99cb9b0d28732e70e30fbbf","10fd4a52650037e9397d219e4781093f"],["ed3b2e4ae3831a4b8554342513174303","ea1da39ddfda7fccb383038762ce88f3"]]}}');
INSERT INTO public.documents VALUES ('analyst', 'branches ed3b2e4ae3831a4b8554342513174303', '[["de2cbb1f3ce0202fc3f697e917235db1",1798626551.8399732],["369a277e4d0529f48186df4b4040e1fd",1798626551.8407655]]');
INSERT INTO public.events VALUES (1, '96402aa5f6d6c68d77125b200d21ff5d', 1, '[[1,"turn",{"id":"96402aa5f6d6c68d77125b200d21ff5d","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"5b19061f26ee0d8aeb1312685da76fd3","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798626550.8810868,"ended_at":null,"message":{"id":"5b19061f26ee0d8aeb1312685da76fd3","parent_id":null,"sibling_ids":["5b19061f26ee0d8aeb1312685da76fd3"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}],"turn_id":null,"origin":null,"created_at":1798626550.8735657},"asked":{"profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted"}}]]');
INSERT INTO public.events VALUES (2, '96402aa5f6d6c68d77125b200d21ff5d', 2, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]}]]');
INSERT INTO public.events VALUES (3, '96402aa5f6d6c68d77125b200d21ff5d', 7, '[[3,"provisional",{}],[4,"reasoning",{"text":"Hm"}],[5,"delta",{"text":"Noting it"}],[6,"message",{"id":"fb75eb93f7d20d3c6cf4cfb399032b9d","parent_id":"5b19061f26ee0d8aeb1312685da76fd3","sibling_ids":["fb75eb93f7d20d3c6cf4cfb399032b9d"],"role":"assistant","parts":[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_18977460396290","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}],"turn_id":"96402aa5f6d6c68d77125b200d21ff5d","origin":null,"created_at":1798626551.1650817}],[7,"tool_call",{"type":"tool_call","call_id":"call_18977460396290","name":"write","arguments":{"text":"a"}}]]');
INSERT INTO public.events VALUES (4, '96402aa5f6d6c68d77125b200d21ff5d', 8, '[[8,"tool_start",{"call_id":"call_18977460396290"}]]');
INSERT INTO public.events VALUES (5, '96402aa5f6d6c68d77125b200d21ff5d', 10, '[[9,"message",{"id":"842f3a97bc2154d492a1b6b184bd0664","parent_id":"fb75eb93f7d20d3c6cf4cfb399032b9d","sibling_ids":["842f3a97bc2154d492a1b6b184bd0664"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_18977460396290","outcome":"ok","text":"ran write","changes":true,"duration_ms":20}],"turn_id":"96402aa5f6d6c68d77125b200d21ff5d","origin":null,"created_at":1798626551.2009249}],[10,"tool_result",{"type":"tool_result","call_id":"call_18977460396290","outcome":"ok","text":"ran write","changes":true,"duration_ms":20}]]');
INSERT INTO public.events VALUES (6, '96402aa5f6d6c68d77125b200d21ff5d', 13, '[[11,"delta",{"text":"In **euros**."}],[12,"message",{"id":"10fd4a52650037e9397d219e4781093f","parent_id":"842f3a97bc2154d492a1b6b184bd0664","sibling_ids":["10fd4a52650037e9397d219e4781093f"],"role":"assistant","parts":[{"type":"text","text":"In **euros**."}],"turn_id":"96402aa5f6d6c68d77125b200d21ff5d","origin":null,"created_at":1798626551.2110817}],[13,"done",{"id":"96402aa5f6d6c68d77125b200d21ff5d","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"5b19061f26ee0d8aeb1312685da76fd3","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2859,"output_tokens":30,"cached_tokens":100,"cache_write_tokens":0,"cost":0.002979,"estimated":true,"requests":2,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.153158,"first_token_ms":7,"duration_ms":11,"message_id":"fb75eb93f7d20d3c6cf4cfb399032b9d"},{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":true,"only_cost_estimated":true},"started_at":1798626551.205156,"first_token_ms":4,"duration_ms":5,"message_id":"10fd4a52650037e9397d219e4781093f"}],"notices":[],"settled_event":13,"created_at":1798626550.8810868,"ended_at":1798626551.2112079}]]');
INSERT INTO public.events VALUES (7, 'c410543befeae29d8540120a22c39804', 1, '[[1,"turn",{"id":"c410543befeae29d8540120a22c39804","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"3c836f6e98efa62f07be999dca299ff7","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798626551.2356782,"ended_at":null,"message":{"id":"3c836f6e98efa62f07be999dca299ff7","parent_id":"10fd4a52650037e9397d219e4781093f","sibling_ids":["3c836f6e98efa62f07be999dca299ff7"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798626551.2322376},"asked":{"profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted"}}]]');
INSERT INTO public.events VALUES (8, 'c410543befeae29d8540120a22c39804', 4, '[[2,"delta",{"text":"A first try"}],[3,"message",{"id":"d26e7f60e3417f50d394f3f6ae95ba24","parent_id":"3c836f6e98efa62f07be999dca299ff7","sibling_ids":["d26e7f60e3417f50d394f3f6ae95ba24"],"role":"assistant","parts":[{"type":"text","text":"A first try"}],"turn_id":"c410543befeae29d8540120a22c39804","origin":null,"created_at":1798626551.26119}],[4,"done",{"id":"c410543befeae29d8540120a22c39804","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"3c836f6e98efa62f07be999dca299ff7","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.2554703,"first_token_ms":3,"duration_ms":5,"message_id":"d26e7f60e3417f50d394f3f6ae95ba24"}],"notices":[],"settled_event":4,"created_at":1798626551.2356782,"ended_at":1798626551.2613165}]]');
INSERT INTO public.events VALUES (9, 'f9cb6bd43f8d31fb9b315972e10f5844', 1, '[[1,"turn",{"id":"f9cb6bd43f8d31fb9b315972e10f5844","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"3c836f6e98efa62f07be999dca299ff7","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798626551.2762918,"ended_at":null,"message":{"id":"3c836f6e98efa62f07be999dca299ff7","parent_id":"10fd4a52650037e9397d219e4781093f","sibling_ids":["3c836f6e98efa62f07be999dca299ff7"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798626551.2322376},"asked":{"profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted"}}]]');
INSERT INTO public.events VALUES (10, 'f9cb6bd43f8d31fb9b315972e10f5844', 4, '[[2,"delta",{"text":"A second try:\n\n```python\nsales.mean()\n```"}],[3,"message",{"id":"334adf39ed64e088285b0916269046bd","parent_id":"3c836f6e98efa62f07be999dca299ff7","sibling_ids":["d26e7f60e3417f50d394f3f6ae95ba24","334adf39ed64e088285b0916269046bd"],"role":"assistant","parts":[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}],"turn_id":"f9cb6bd43f8d31fb9b315972e10f5844","origin":null,"created_at":1798626551.2965872}],[4,"done",{"id":"f9cb6bd43f8d31fb9b315972e10f5844","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"3c836f6e98efa62f07be999dca299ff7","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.2923331,"first_token_ms":3,"duration_ms":4,"message_id":"334adf39ed64e088285b0916269046bd"}],"notices":[],"settled_event":4,"created_at":1798626551.2762918,"ended_at":1798626551.2966938}]]');
INSERT INTO public.events VALUES (11, 'fd91f4dd2ed7a759e6345fb216b4751e', 1, '[[1,"turn",{"id":"fd91f4dd2ed7a759e6345fb216b4751e","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"21fa01a5ca18b18a97fcfe48f5d36029","profile_id":null,"status":"running","error":null,"finish":null,"arena":{"sides":[{"profile_id":"3670bdd34b535af3467590b114f8b033","name":"Scripted","model":"scripted","message_id":null,"error":null},{"profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","name":"Spare","model":"spare","message_id":null,"error":null}],"vote":null},"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798626551.34138,"ended_at":null,"message":{"id":"21fa01a5ca18b18a97fcfe48f5d36029","parent_id":"334adf39ed64e088285b0916269046bd","sibling_ids":["21fa01a5ca18b18a97fcfe48f5d36029"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}],"turn_id":null,"origin":null,"created_at":1798626551.3373902},"asked":{"profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted"}}]]');
INSERT INTO public.events VALUES (12, 'fd91f4dd2ed7a759e6345fb216b4751e', 8, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}],[3,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}],[4,"delta",{"text":"ok"}],[5,"rival",{"type":"delta","text":"ok"}],[6,"message",{"id":"91fad44aa2ca409ba23d093110b87d64","parent_id":"21fa01a5ca18b18a97fcfe48f5d36029","sibling_ids":["91fad44aa2ca409ba23d093110b87d64","4759744abe422a06011d4f57cc381544"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"fd91f4dd2ed7a759e6345fb216b4751e","origin":null,"created_at":1798626551.360011}],[7,"message",{"id":"4759744abe422a06011d4f57cc381544","parent_id":"21fa01a5ca18b18a97fcfe48f5d36029","sibling_ids":["91fad44aa2ca409ba23d093110b87d64","4759744abe422a06011d4f57cc381544"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"fd91f4dd2ed7a759e6345fb216b4751e","origin":null,"created_at":1798626551.3616624}],[8,"done",{"id":"fd91f4dd2ed7a759e6345fb216b4751e","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"21fa01a5ca18b18a97fcfe48f5d36029","profile_id":null,"status":"completed","error":null,"finish":null,"arena":{"sides":[{"profile_id":"3670bdd34b535af3467590b114f8b033","name":"Scripted","model":"scripted","message_id":"91fad44aa2ca409ba23d093110b87d64","error":null,"finish":"stop"},{"profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","name":"Spare","model":"spare","message_id":"4759744abe422a06011d4f57cc381544","error":null,"finish":"stop"}],"vote":null},"approval":null,"usage":{"input_tokens":534,"output_tokens":2,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000542,"estimated":true,"requests":2,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.3530684,"first_token_ms":6,"duration_ms":7,"message_id":"91fad44aa2ca409ba23d093110b87d64"},{"purpose":"answer","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.3545382,"first_token_ms":6,"duration_ms":7,"message_id":"4759744abe422a06011d4f57cc381544"}],"notices":[],"settled_event":8,"created_at":1798626551.34138,"ended_at":1798626551.3617976}]]');
INSERT INTO public.events VALUES (13, '88d2d5914378d03ec476eff262b0dac0', 1, '[[1,"turn",{"id":"88d2d5914378d03ec476eff262b0dac0","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"fe56a7b981d6e13e711606021458e6f7","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798626551.4080493,"ended_at":null,"message":{"id":"fe56a7b981d6e13e711606021458e6f7","parent_id":"4759744abe422a06011d4f57cc381544","sibling_ids":["fe56a7b981d6e13e711606021458e6f7"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798626551.4058857},"asked":{"profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","model":"spare"}}]]');
INSERT INTO public.events VALUES (14, '88d2d5914378d03ec476eff262b0dac0', 3, '[[2,"message",{"id":"b78de112635d86ac33f4c7b053d1ffd5","parent_id":"fe56a7b981d6e13e711606021458e6f7","sibling_ids":["b78de112635d86ac33f4c7b053d1ffd5"],"role":"assistant","parts":[{"type":"tool_call","call_id":"call_18977729944098","name":"write","arguments":{"text":"b"}}],"turn_id":"88d2d5914378d03ec476eff262b0dac0","origin":null,"created_at":1798626551.4293234}],[3,"tool_call",{"type":"tool_call","call_id":"call_18977729944098","name":"write","arguments":{"text":"b"}}]]');
INSERT INTO public.events VALUES (15, '88d2d5914378d03ec476eff262b0dac0', 4, '[[4,"tool_start",{"call_id":"call_18977729944098"}]]');
INSERT INTO public.events VALUES (16, '88d2d5914378d03ec476eff262b0dac0', 6, '[[5,"message",{"id":"53b03a6833f1e46131dae61dbb82b2a2","parent_id":"b78de112635d86ac33f4c7b053d1ffd5","sibling_ids":["53b03a6833f1e46131dae61dbb82b2a2"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_18977729944098","outcome":"ok","text":"ran write","changes":true,"duration_ms":14}],"turn_id":"88d2d5914378d03ec476eff262b0dac0","origin":null,"created_at":1798626551.4526277}],[6,"tool_result",{"type":"tool_result","call_id":"call_18977729944098","outcome":"ok","text":"ran write","changes":true,"duration_ms":14}]]');
INSERT INTO public.events VALUES (17, '88d2d5914378d03ec476eff262b0dac0', 7, '[[7,"done",{"id":"88d2d5914378d03ec476eff262b0dac0","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"fe56a7b981d6e13e711606021458e6f7","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","status":"failed","error":{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. The profile has no key: add one.","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d"},"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.4250007,"first_token_ms":null,"duration_ms":4,"message_id":"b78de112635d86ac33f4c7b053d1ffd5"}],"notices":[],"settled_event":7,"created_at":1798626551.4080493,"ended_at":1798626551.463543}]]');
INSERT INTO public.events VALUES (18, 'd57a5957e490edcfc6464d0cd4108709', 1, '[[1,"turn",{"id":"d57a5957e490edcfc6464d0cd4108709","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"fe56a7b981d6e13e711606021458e6f7","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798626551.4762218,"ended_at":null,"message":{"id":"fe56a7b981d6e13e711606021458e6f7","parent_id":"4759744abe422a06011d4f57cc381544","sibling_ids":["fe56a7b981d6e13e711606021458e6f7"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798626551.4058857},"asked":{"profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","model":"spare"}}]]');
INSERT INTO public.events VALUES (19, 'd57a5957e490edcfc6464d0cd4108709', 4, '[[2,"delta",{"text":"Written once"}],[3,"message",{"id":"e5f0b2d394e0c7ca4278e9971ecb020f","parent_id":"53b03a6833f1e46131dae61dbb82b2a2","sibling_ids":["e5f0b2d394e0c7ca4278e9971ecb020f"],"role":"assistant","parts":[{"type":"text","text":"Written once"}],"turn_id":"d57a5957e490edcfc6464d0cd4108709","origin":null,"created_at":1798626551.4975817}],[4,"done",{"id":"d57a5957e490edcfc6464d0cd4108709","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"fe56a7b981d6e13e711606021458e6f7","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","model":"spare","usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.4935453,"first_token_ms":3,"duration_ms":4,"message_id":"e5f0b2d394e0c7ca4278e9971ecb020f"}],"notices":[],"settled_event":4,"created_at":1798626551.4762218,"ended_at":1798626551.4976857}]]');
INSERT INTO public.events VALUES (20, '441a16fe55b9cc138a3e5a809a2e8a7d', 1, '[[1,"turn",{"id":"441a16fe55b9cc138a3e5a809a2e8a7d","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"11a6a6aa09b0cc809042255ceb1e955b","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798626551.5163,"ended_at":null,"message":{"id":"11a6a6aa09b0cc809042255ceb1e955b","parent_id":"e5f0b2d394e0c7ca4278e9971ecb020f","sibling_ids":["11a6a6aa09b0cc809042255ceb1e955b"],"role":"user","parts":[{"type":"text","text":"Fail"}],"turn_id":null,"origin":null,"created_at":1798626551.5136397},"asked":{"profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted"}}]]');
INSERT INTO public.events VALUES (21, '441a16fe55b9cc138a3e5a809a2e8a7d', 2, '[[2,"done",{"id":"441a16fe55b9cc138a3e5a809a2e8a7d","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"11a6a6aa09b0cc809042255ceb1e955b","profile_id":null,"status":"failed","error":{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Check the profile''s key.","profile_id":"3670bdd34b535af3467590b114f8b033"},"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":2,"created_at":1798626551.5163,"ended_at":1798626551.5377758}]]');
INSERT INTO public.events VALUES (22, '6977d8011c7b6f6067db6cd17bb8ad46', 1, '[[1,"turn",{"id":"6977d8011c7b6f6067db6cd17bb8ad46","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"2c05df6b5f631f4c1a99331033300a63","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0,"only_cost_estimated":false},"steps":[],"notices":[],"settled_event":1,"created_at":1798626551.5556042,"ended_at":null,"message":{"id":"2c05df6b5f631f4c1a99331033300a63","parent_id":"11a6a6aa09b0cc809042255ceb1e955b","sibling_ids":["2c05df6b5f631f4c1a99331033300a63"],"role":"user","parts":[{"type":"text","text":"Stop"}],"turn_id":null,"origin":null,"created_at":1798626551.5532315},"asked":{"profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted"}}]]');
INSERT INTO public.events VALUES (23, '6977d8011c7b6f6067db6cd17bb8ad46', 4, '[[2,"delta",{"text":"Half of it"}],[3,"message",{"id":"fb224b327f15bae2280b71c0072ea7a5","parent_id":"2c05df6b5f631f4c1a99331033300a63","sibling_ids":["fb224b327f15bae2280b71c0072ea7a5"],"role":"assistant","parts":[{"type":"text","text":"Half of it"}],"turn_id":"6977d8011c7b6f6067db6cd17bb8ad46","origin":null,"created_at":1798626551.5840552}],[4,"done",{"id":"6977d8011c7b6f6067db6cd17bb8ad46","conversation_id":"9e5feaa0c99cb9b0d28732e70e30fbbf","message_id":"2c05df6b5f631f4c1a99331033300a63","profile_id":null,"status":"stopped","error":null,"finish":"cut_off","arena":null,"approval":null,"usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true,"requests":1,"unreported":0,"only_cost_estimated":false},"steps":[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.5756035,"first_token_ms":3,"duration_ms":8,"message_id":"fb224b327f15bae2280b71c0072ea7a5"}],"notices":[],"settled_event":4,"created_at":1798626551.5556042,"ended_at":1798626551.5840933}]]');
INSERT INTO public.messages VALUES (1, '5b19061f26ee0d8aeb1312685da76fd3', '9e5feaa0c99cb9b0d28732e70e30fbbf', NULL, 'user', NULL, NULL, 1798626550.8735657, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}]');
INSERT INTO public.messages VALUES (2, 'fb75eb93f7d20d3c6cf4cfb399032b9d', '9e5feaa0c99cb9b0d28732e70e30fbbf', '5b19061f26ee0d8aeb1312685da76fd3', 'assistant', '96402aa5f6d6c68d77125b200d21ff5d', NULL, 1798626551.1650817, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":{"protocol":"openai","reasoning_content":true,"calls":[{"id":"call_18977460396290","extra_content":null}]}}', '[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_18977460396290","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]');
INSERT INTO public.messages VALUES (3, '842f3a97bc2154d492a1b6b184bd0664', '9e5feaa0c99cb9b0d28732e70e30fbbf', 'fb75eb93f7d20d3c6cf4cfb399032b9d', 'tool', '96402aa5f6d6c68d77125b200d21ff5d', NULL, 1798626551.2009249, NULL, NULL, '[{"type":"tool_result","call_id":"call_18977460396290","outcome":"ok","text":"ran write","changes":true,"duration_ms":20}]');
INSERT INTO public.messages VALUES (4, '10fd4a52650037e9397d219e4781093f', '9e5feaa0c99cb9b0d28732e70e30fbbf', '842f3a97bc2154d492a1b6b184bd0664', 'assistant', '96402aa5f6d6c68d77125b200d21ff5d', NULL, 1798626551.2110817, '{"issuer":"openai http://model.invalid/v1 scripted","through":null,"reported":900,"estimated":2046,"size":{"words":116,"tools":44,"passing":1639}}', '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"In **euros**."}]');
INSERT INTO public.messages VALUES (5, '3c836f6e98efa62f07be999dca299ff7', '9e5feaa0c99cb9b0d28732e70e30fbbf', '10fd4a52650037e9397d219e4781093f', 'user', NULL, NULL, 1798626551.2322376, NULL, NULL, '[{"type":"text","text":"And the mean?"}]');
INSERT INTO public.messages VALUES (6, 'd26e7f60e3417f50d394f3f6ae95ba24', '9e5feaa0c99cb9b0d28732e70e30fbbf', '3c836f6e98efa62f07be999dca299ff7', 'assistant', 'c410543befeae29d8540120a22c39804', NULL, 1798626551.26119, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A first try"}]');
INSERT INTO public.messages VALUES (7, '334adf39ed64e088285b0916269046bd', '9e5feaa0c99cb9b0d28732e70e30fbbf', '3c836f6e98efa62f07be999dca299ff7', 'assistant', 'f9cb6bd43f8d31fb9b315972e10f5844', NULL, 1798626551.2965872, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}]');
INSERT INTO public.messages VALUES (8, '21fa01a5ca18b18a97fcfe48f5d36029', '9e5feaa0c99cb9b0d28732e70e30fbbf', '334adf39ed64e088285b0916269046bd', 'user', NULL, NULL, 1798626551.3373902, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}]');
INSERT INTO public.messages VALUES (9, '91fad44aa2ca409ba23d093110b87d64', '9e5feaa0c99cb9b0d28732e70e30fbbf', '21fa01a5ca18b18a97fcfe48f5d36029', 'assistant', 'fd91f4dd2ed7a759e6345fb216b4751e', NULL, 1798626551.360011, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (10, '4759744abe422a06011d4f57cc381544', '9e5feaa0c99cb9b0d28732e70e30fbbf', '21fa01a5ca18b18a97fcfe48f5d36029', 'assistant', 'fd91f4dd2ed7a759e6345fb216b4751e', NULL, 1798626551.3616624, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (11, 'fe56a7b981d6e13e711606021458e6f7', '9e5feaa0c99cb9b0d28732e70e30fbbf', '4759744abe422a06011d4f57cc381544', 'user', NULL, NULL, 1798626551.4058857, NULL, NULL, '[{"type":"text","text":"Write it down"}]');
INSERT INTO public.messages VALUES (12, 'b78de112635d86ac33f4c7b053d1ffd5', '9e5feaa0c99cb9b0d28732e70e30fbbf', 'fe56a7b981d6e13e711606021458e6f7', 'assistant', '88d2d5914378d03ec476eff262b0dac0', NULL, 1798626551.4293234, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":{"protocol":"openai","calls":[{"id":"call_18977729944098","extra_content":null}]}}', '[{"type":"tool_call","call_id":"call_18977729944098","name":"write","arguments":{"text":"b"}}]');
INSERT INTO public.messages VALUES (13, '53b03a6833f1e46131dae61dbb82b2a2', '9e5feaa0c99cb9b0d28732e70e30fbbf', 'b78de112635d86ac33f4c7b053d1ffd5', 'tool', '88d2d5914378d03ec476eff262b0dac0', NULL, 1798626551.4526277, NULL, NULL, '[{"type":"tool_result","call_id":"call_18977729944098","outcome":"ok","text":"ran write","changes":true,"duration_ms":14}]');
INSERT INTO public.messages VALUES (14, 'e5f0b2d394e0c7ca4278e9971ecb020f', '9e5feaa0c99cb9b0d28732e70e30fbbf', '53b03a6833f1e46131dae61dbb82b2a2', 'assistant', 'd57a5957e490edcfc6464d0cd4108709', NULL, 1798626551.4975817, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"Written once"}]');
INSERT INTO public.messages VALUES (15, '11a6a6aa09b0cc809042255ceb1e955b', '9e5feaa0c99cb9b0d28732e70e30fbbf', 'e5f0b2d394e0c7ca4278e9971ecb020f', 'user', NULL, NULL, 1798626551.5136397, NULL, NULL, '[{"type":"text","text":"Fail"}]');
INSERT INTO public.messages VALUES (16, '2c05df6b5f631f4c1a99331033300a63', '9e5feaa0c99cb9b0d28732e70e30fbbf', '11a6a6aa09b0cc809042255ceb1e955b', 'user', NULL, NULL, 1798626551.5532315, NULL, NULL, '[{"type":"text","text":"Stop"}]');
INSERT INTO public.messages VALUES (17, 'fb224b327f15bae2280b71c0072ea7a5', '9e5feaa0c99cb9b0d28732e70e30fbbf', '2c05df6b5f631f4c1a99331033300a63', 'assistant', '6977d8011c7b6f6067db6cd17bb8ad46', NULL, 1798626551.5840552, NULL, NULL, '[{"type":"text","text":"Half of it"}]');
INSERT INTO public.profiles VALUES ('e304d0426f19dd8cc9a4f0f9cce5f33d', 'analyst', '{"name":"Spare","base_url":"http://model.invalid/v1","model":"spare","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', false, '[]', '{}', 1798626550.3456526);
INSERT INTO public.profiles VALUES ('3670bdd34b535af3467590b114f8b033', 'analyst', '{"name":"Scripted","base_url":"http://model.invalid/v1","model":"scripted","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', true, '["X-Team"]', '{}', 1798626550.36517);
INSERT INTO public.requests VALUES (1, 'analyst', 1798626551.153158, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true, false);
INSERT INTO public.requests VALUES (2, 'analyst', 1798626551.205156, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, true, true);
INSERT INTO public.requests VALUES (3, 'analyst', 1798626551.2554703, 'answer', 'scripted', 2068, 4, 0, 0, 0.002084, true, false);
INSERT INTO public.requests VALUES (4, 'analyst', 1798626551.2923331, 'answer', 'scripted', 2068, 14, 0, 0, 0.002124, true, false);
INSERT INTO public.requests VALUES (5, 'analyst', 1798626551.3133676, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true, false);
INSERT INTO public.requests VALUES (6, 'analyst', 1798626551.3530684, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (7, 'analyst', 1798626551.3545382, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (8, 'analyst', 1798626551.4250007, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true, false);
INSERT INTO public.requests VALUES (9, 'analyst', 1798626551.4935453, 'answer', 'spare', 501, 4, 0, 0, 0.000517, true, false);
INSERT INTO public.requests VALUES (10, 'analyst', 1798626551.5756035, 'answer', 'scripted', 533, 4, 0, 0, 0.000549, true, false);
INSERT INTO public.requests VALUES (11, 'analyst', 1798626551.642756, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true, false);
INSERT INTO public.requests VALUES (12, 'analyst', 1798626551.690312, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, true, true);
INSERT INTO public.requests VALUES (13, 'analyst', 1798626551.7341514, 'answer', 'scripted', 2068, 4, 0, 0, 0.002084, true, false);
INSERT INTO public.requests VALUES (14, 'analyst', 1798626551.769187, 'answer', 'scripted', 2068, 14, 0, 0, 0.002124, true, false);
INSERT INTO public.requests VALUES (15, 'analyst', 1798626551.7874417, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true, false);
INSERT INTO public.requests VALUES (16, 'analyst', 1798626551.8201828, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (17, 'analyst', 1798626551.818759, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true, false);
INSERT INTO public.requests VALUES (18, 'analyst', 1798626551.8833508, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true, false);
INSERT INTO public.requests VALUES (19, 'analyst', 1798626551.9436877, 'answer', 'spare', 501, 4, 0, 0, 0.000517, true, false);
INSERT INTO public.requests VALUES (20, 'analyst', 1798626552.028668, 'answer', 'scripted', 533, 4, 0, 0, 0.000549, true, false);
INSERT INTO public.search_texts VALUES (1, '9e5feaa0c99cb9b0d28732e70e30fbbf', NULL, 'sales, 销售 📈
,售销📈');
INSERT INTO public.search_texts VALUES (2, '9e5feaa0c99cb9b0d28732e70e30fbbf', '5b19061f26ee0d8aeb1312685da76fd3', 'how is revenue counted?
?');
INSERT INTO public.search_texts VALUES (3, '9e5feaa0c99cb9b0d28732e70e30fbbf', 'fb75eb93f7d20d3c6cf4cfb399032b9d', 'noting it
');
INSERT INTO public.search_texts VALUES (4, '9e5feaa0c99cb9b0d28732e70e30fbbf', '10fd4a52650037e9397d219e4781093f', 'in **euros**.
*.');
INSERT INTO public.search_texts VALUES (5, '9e5feaa0c99cb9b0d28732e70e30fbbf', '3c836f6e98efa62f07be999dca299ff7', 'and the mean?
?');
INSERT INTO public.search_texts VALUES (6, '9e5feaa0c99cb9b0d28732e70e30fbbf', 'd26e7f60e3417f50d394f3f6ae95ba24', 'a first try
');
INSERT INTO public.search_texts VALUES (7, '9e5feaa0c99cb9b0d28732e70e30fbbf', '334adf39ed64e088285b0916269046bd', 'a second try:
```python
sales.mean()
```
().:`');
INSERT INTO public.search_texts VALUES (8, '9e5feaa0c99cb9b0d28732e70e30fbbf', '21fa01a5ca18b18a97fcfe48f5d36029', 'which is better?
?');
INSERT INTO public.search_texts VALUES (9, '9e5feaa0c99cb9b0d28732e70e30fbbf', '91fad44aa2ca409ba23d093110b87d64', 'ok
');
INSERT INTO public.search_texts VALUES (10, '9e5feaa0c99cb9b0d28732e70e30fbbf', '4759744abe422a06011d4f57cc381544', 'ok
');
INSERT INTO public.search_texts VALUES (11, '9e5feaa0c99cb9b0d28732e70e30fbbf', 'fe56a7b981d6e13e711606021458e6f7', 'write it down
');
INSERT INTO public.search_texts VALUES (12, '9e5feaa0c99cb9b0d28732e70e30fbbf', 'e5f0b2d394e0c7ca4278e9971ecb020f', 'written once
');
INSERT INTO public.search_texts VALUES (13, '9e5feaa0c99cb9b0d28732e70e30fbbf', '11a6a6aa09b0cc809042255ceb1e955b', 'fail
');
INSERT INTO public.search_texts VALUES (14, '9e5feaa0c99cb9b0d28732e70e30fbbf', '2c05df6b5f631f4c1a99331033300a63', 'stop
');
INSERT INTO public.search_texts VALUES (15, '9e5feaa0c99cb9b0d28732e70e30fbbf', 'fb224b327f15bae2280b71c0072ea7a5', 'half of it
');
INSERT INTO public.secrets VALUES ('analyst', 'profile 3670bdd34b535af3467590b114f8b033', '\xe0dbe4ec1e4f2fa1ff16aebd4dcff0756aee146ed805be5c506ced158c130245800eeccd2f39906704435655cb67cb370925371bbed00698c2fe5cb3be32850db745027021503b2ea3a14c24d0ddcef72957508b9f17d5');
INSERT INTO public.shares VALUES ('dd11b0c142376d2e56b981ea31e51eaf', 'ba2f4ccb98ef982dffafea04f4de2a49643bb7fb', 'analyst', '9e5feaa0c99cb9b0d28732e70e30fbbf', 'Sales, 销售 📈', '[]', 15, true, false, false, 1798626552.0679343, NULL, '\x7b0a2022666f726d6174223a20226a7570797465722d686f737465642d63686174222c0a202276657273696f6e223a20312c0a20227469746c65223a202253616c65732c20e99480e594ae20f09f9388222c0a202274616773223a205b5d2c0a202273797374656d5f70726f6d7074223a206e756c6c2c0a20226d65737361676573223a205b0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632363535302e383733353635372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022696d616765222c0a2020202020226174746163686d656e745f6964223a20226334313463643065323034646539373466373337353363376532386437363338222c0a2020202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202020226e616d65223a2022706c6f742e706e67220a202020207d2c0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022486f7720697320726576656e756520636f756e7465643f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632363535312e313635303831372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224e6f74696e67206974220a202020207d2c0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f3138393737343630333936323930222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202261220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383632363535312e323030393234392c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f3138393737343630333936323930222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2032300a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632363535312e323131303831372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022496e202a2a6575726f732a2a2e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632363535312e323332323337362c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022416e6420746865206d65616e3f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632363535312e323936353837322c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202241207365636f6e64207472793a5c6e5c6e606060707974686f6e5c6e73616c65732e6d65616e28295c6e606060220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632363535312e333337333930322c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225768696368206973206265747465723f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632363535312e333631363632342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20226f6b220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632363535312e343035383835372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022577269746520697420646f776e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632363535312e343239333233342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f3138393737373239393434303938222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202262220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383632363535312e343532363237372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f3138393737373239393434303938222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2031340a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632363535312e343937353831372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225772697474656e206f6e6365220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632363535312e353133363339372c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224661696c220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383632363535312e353533323331352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202253746f70220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383632363535312e353834303535322c0a20202022756e66696e6973686564223a20747275652c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202248616c66206f66206974220a202020207d0a2020205d0a20207d0a205d2c0a202273756d6d617279223a206e756c6c2c0a2022696d61676573223a207b0a2020226334313463643065323034646539373466373337353363376532386437363338223a207b0a202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202264617461223a20226956424f5277304b47676f414141414e5355684555674141414145414141414243415941414141664663534a4141414144556c4551565234326d50387a3842514477414568514741684b6d4d495141414141424a52553545726b4a6767673d3d220a20207d0a207d0a7d0a');
INSERT INTO public.tags VALUES ('9e5feaa0c99cb9b0d28732e70e30fbbf', 'work');
INSERT INTO public.turns VALUES ('96402aa5f6d6c68d77125b200d21ff5d', 'analyst', '9e5feaa0c99cb9b0d28732e70e30fbbf', '5b19061f26ee0d8aeb1312685da76fd3', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.153158,"first_token_ms":7,"duration_ms":11,"message_id":"fb75eb93f7d20d3c6cf4cfb399032b9d"},{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":true,"only_cost_estimated":true},"started_at":1798626551.205156,"first_token_ms":4,"duration_ms":5,"message_id":"10fd4a52650037e9397d219e4781093f"}]', '[]', NULL, NULL, NULL, 13, 1798626550.8810868, 1798626551.2112079, 'host 356 f284bc0efcdbb7dcd68c16a0499046ae', 1798626561.2117343, false, NULL, NULL);
INSERT INTO public.turns VALUES ('c410543befeae29d8540120a22c39804', 'analyst', '9e5feaa0c99cb9b0d28732e70e30fbbf', '3c836f6e98efa62f07be999dca299ff7', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.2554703,"first_token_ms":3,"duration_ms":5,"message_id":"d26e7f60e3417f50d394f3f6ae95ba24"}]', '[]', NULL, NULL, NULL, 4, 1798626551.2356782, 1798626551.2613165, 'host 356 f284bc0efcdbb7dcd68c16a0499046ae', 1798626561.2618878, false, NULL, NULL);
INSERT INTO public.turns VALUES ('f9cb6bd43f8d31fb9b315972e10f5844', 'analyst', '9e5feaa0c99cb9b0d28732e70e30fbbf', '3c836f6e98efa62f07be999dca299ff7', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.2923331,"first_token_ms":3,"duration_ms":4,"message_id":"334adf39ed64e088285b0916269046bd"}]', '[]', NULL, NULL, NULL, 4, 1798626551.2762918, 1798626551.2966938, 'host 356 f284bc0efcdbb7dcd68c16a0499046ae', 1798626561.2974105, false, NULL, NULL);
INSERT INTO public.turns VALUES ('fd91f4dd2ed7a759e6345fb216b4751e', 'analyst', '9e5feaa0c99cb9b0d28732e70e30fbbf', '21fa01a5ca18b18a97fcfe48f5d36029', NULL, 'completed', NULL, NULL, '[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.3530684,"first_token_ms":6,"duration_ms":7,"message_id":"91fad44aa2ca409ba23d093110b87d64"},{"purpose":"answer","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.3545382,"first_token_ms":6,"duration_ms":7,"message_id":"4759744abe422a06011d4f57cc381544"}]', '[]', '{"sides":[{"profile_id":"3670bdd34b535af3467590b114f8b033","name":"Scripted","model":"scripted","message_id":"91fad44aa2ca409ba23d093110b87d64","error":null,"finish":"stop"},{"profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","name":"Spare","model":"spare","message_id":"4759744abe422a06011d4f57cc381544","error":null,"finish":"stop"}],"vote":"second"}', NULL, NULL, 8, 1798626551.34138, 1798626551.3617976, 'host 356 f284bc0efcdbb7dcd68c16a0499046ae', 1798626561.3623278, false, NULL, NULL);
INSERT INTO public.turns VALUES ('88d2d5914378d03ec476eff262b0dac0', 'analyst', '9e5feaa0c99cb9b0d28732e70e30fbbf', 'fe56a7b981d6e13e711606021458e6f7', NULL, 'failed', '{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. The profile has no key: add one.","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d"}', 'stop', '[{"purpose":"answer","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.4250007,"first_token_ms":null,"duration_ms":4,"message_id":"b78de112635d86ac33f4c7b053d1ffd5"}]', '[]', NULL, NULL, NULL, 7, 1798626551.4080493, 1798626551.463543, 'host 356 f284bc0efcdbb7dcd68c16a0499046ae', 1798626561.4640195, false, NULL, 'e304d0426f19dd8cc9a4f0f9cce5f33d');
INSERT INTO public.turns VALUES ('d57a5957e490edcfc6464d0cd4108709', 'analyst', '9e5feaa0c99cb9b0d28732e70e30fbbf', 'fe56a7b981d6e13e711606021458e6f7', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"e304d0426f19dd8cc9a4f0f9cce5f33d","model":"spare","usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.4935453,"first_token_ms":3,"duration_ms":4,"message_id":"e5f0b2d394e0c7ca4278e9971ecb020f"}]', '[]', NULL, NULL, NULL, 4, 1798626551.4762218, 1798626551.4976857, 'host 356 f284bc0efcdbb7dcd68c16a0499046ae', 1798626561.4981475, false, NULL, 'e304d0426f19dd8cc9a4f0f9cce5f33d');
INSERT INTO public.turns VALUES ('441a16fe55b9cc138a3e5a809a2e8a7d', 'analyst', '9e5feaa0c99cb9b0d28732e70e30fbbf', '11a6a6aa09b0cc809042255ceb1e955b', NULL, 'failed', '{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Check the profile''s key.","profile_id":"3670bdd34b535af3467590b114f8b033"}', NULL, '[]', '[]', NULL, NULL, NULL, 2, 1798626551.5163, 1798626551.5377758, 'host 356 f284bc0efcdbb7dcd68c16a0499046ae', 1798626561.5382564, false, NULL, NULL);
INSERT INTO public.turns VALUES ('6977d8011c7b6f6067db6cd17bb8ad46', 'analyst', '9e5feaa0c99cb9b0d28732e70e30fbbf', '2c05df6b5f631f4c1a99331033300a63', NULL, 'stopped', NULL, 'cut_off', '[{"purpose":"answer","profile_id":"3670bdd34b535af3467590b114f8b033","model":"scripted","usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true,"only_cost_estimated":false},"started_at":1798626551.5756035,"first_token_ms":3,"duration_ms":8,"message_id":"fb224b327f15bae2280b71c0072ea7a5"}]', '[]', NULL, NULL, NULL, 4, 1798626551.5556042, 1798626551.5840933, 'host 356 f284bc0efcdbb7dcd68c16a0499046ae', 1798626561.5848997, false, NULL, NULL);
INSERT INTO public.votes VALUES ('fd91f4dd2ed7a759e6345fb216b4751e', 'analyst', 'scripted', 'spare', 'second');
INSERT INTO public.votes VALUES ('c78d667e277362f6f04df95b11638215', 'analyst', 'scripted', 'spare', 'second');
SELECT pg_catalog.setval('public.cell_edits_number_seq', 1, true);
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
CREATE INDEX ix_cell_edits_conversation_id ON public.cell_edits USING btree (conversation_id);
CREATE INDEX ix_cell_edits_notebook ON public.cell_edits USING btree (notebook);
CREATE INDEX ix_cell_edits_turn_id ON public.cell_edits USING btree (turn_id);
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
