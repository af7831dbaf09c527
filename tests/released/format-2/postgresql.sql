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
INSERT INTO public.archives VALUES ('60460e6a43a0ef2731c764d5aa0aa60c', 'analyst', 'Put away', 'put away', 1798559939.0960338, 17, 3053, '\x28b52ffd64a046fd5e004a8e88183a604b9236300cc3300c003f0cb11165b535b2498648d26807e926b972490984113efaff175110348c624f5a56668aecee9d6e7dfe138482607a568901710159010800101e8fd3e0bce24e428af20420d09585460915db901a1a9d068736cfa32541f2ebf2d0889c04fdb3bcc45fa8197c75401cd51986a236ce34ef3cb4f9863bce3f908572aea9f424f320ed92630dbdde6bad1f27c63731ae735ff72699e39816abf9eb8bb9fb756c5d5a89c437db50e69be5a9ce3f187c83a0ea8fa43adfdcdb6d58877e4d9a09c66e92ef881ebbeb43ddaeb77c04ad8cfa304ba278a515716ba1e2c48affad85a91f6cc873b9a706dbfaf45790084ae1028968e804e2347c591206f9d83cd461fcd35484c2271cd5a702a2d4a42215082dd4fa0cfc517fbec3803fd1bcc390af407712390143fe045514a7f571c42568c330ce5028ad0c8ac61f8fc7f9867c6005887c34385fe982a0099003f20df9ca045d227ca14ef34c651eb461188faf0e85f38ea23c0b72409497f48120d496355ff2312b1639f5be6672a17ccf52b96f3261bc924cda3008721a4b52eb3b08428b0daa2f3426e4802c34719a9740d04202f2128923368eaa3b6200f2ab431d01345f2998e702043920d51f0d9d085a6c10140d8deff4eb7e3d9f9aecd46b11ba6f9c128373ae8ace296e4fae75d81233b75139a85ab6c41c57398eb213fb23144d45d56992891eb89b72adbdd8be0f7fdb929259aae9be31f8e24afbbe0758fc1fe81d15c9e5e12d6ec5b6cda89af295e04bee66b13df71b79c995fadfb1550f418d87368eda1021428408684940ade629c1d56c5d622e5fc794e06b2d9b6cedc14eeec1681eb9b823a2c59b084a637d68551ee79bd536f5b699564ab9ae758bec9e62d89264b54ec5b8ceaca2820a6f6a0675612834d2ead525f295499ae8a0243141268a4b2c49c384090e4cad0e94f8f20c6dfe719c0441e072e9c9e4d8aec449fedb5db7df945ceccd6fc8334cb23815c89f46f318afc72f6df72aa5281e6b8268038fc6922cd4f16feae2d5491cc7954a9d9a4d86ed4936b8ae1c2fe812ce9d6ab9f8cde3f83f285c61be599246d2d0e6699c19a099a0083454aa3c7c692ccc048627f21fbd1ccb56cf71355e3c19bf976cd5af8c2cb158977f38a2d7ea8f24682a8ec0eb65cd265c963c2d2777cd175bbea9a27cc9b9fb82ced08aa19d62660d5f2905e1bfd6b829e912af96bbb13d7be43995c40d60a6d6533d935b6967bf099b556a52795bb8f2f1743be7cb958c9ffb92ebe7931d9b64153d397c0cf9b850b47c7d8e31c53ce37a82ef5d7a293eb36d7e5031d671aaeffda65263c726fcd6ecb5e92eb9db15bb7d73ad98ad7cee49c2d7c92363a8ba2563761753dcb608ecb7ed1e5369556b89a32f6f312db92bc976edf0bfb52637baf9e264cb0495a8262802f5f6fdae25d3fbf4df8e6d3a6b353d3ef72bf594ecc48d7bc6d43676c74e0bbeb99272ff73dd5b73e3bb9b9ed2b372d1c506d7e3c97c573e9fcb607b1b41d7b65bec12abc7d637f76beb693e76fddc6aa656b99bcdd7fad0111347048d77b9b61e43866e195b8b4d7fee767f17aec9bdd32db63e655ced57ca661b9963cf0e7d79942e4e00202c142cd45129180b2cb060a160a1c0218b8a45055a5420b4400410a0d1682810d140b40c1714b09000038f051c0f075870403c4c146081426bd0151e8a5d80c0028492a10005304403a6040f0450806864807064c0d0c0c3c3c3036d1cb0c04e5c7080020409d2ac56739ea62e4f5a754928b31eb3ebc7efb1c6d66a7352467d22f3543fc7aad9365e96cc5f3173cb3d7e9adb96ab7ff3d5be65e5d40445c47744e6637454e98264229b624f752fbb6db616ebd454736a2c6d4b4c3d764e2d4eccbb16b3c6dc2ed6f00b45523a928ba39a4808d4e001071f48a7d001071f200700d23254e18107108080283e022550e1012d8e9cbaf80472d4c7972442497c32d69b1e73ddb8914a25108416185e264eb3dab45e53fd1294bf243b5e91a7c3b6246bedb1091f94d0d8b24e9d582d3beed6bb9c7aebd635d66b35e5544a49edbeb7aeb9c61c33d5ac57b176ab10b97c632a493ca3fe27952e8cf1ead4cb517cf6db4d6af77173ef6d6abc3a15efa54d125e7b099970168732cdc330ef38c992cc8636cd23af300f1a91a77a7516e9f58349c5f5c8de93cc91578ab24164d28248a0d26b1084cc31232222222928c831c2091296e2509e8aa5f501da926c0603168c2218ed8e80d98468705710ad5753d02e5a14054b41ef594d43bb094b7e0c8d0a39d841b9b2cf24843604b95b9a608dcb40d4a9030f5d35d1595285958f13825330cb2b8b18126ed91672cb4b66e1d2fe292fc01853a284109495b7b495baa0b725c8894eb33cf86830982f9e01df88772941601353ba3b613ce41a3f9b22fb25d4073a531b54f2730cb833d6b41f4538ebbe949fa8f44d6071ff12e442498d7523840dd3cc7e894e9a152d2d3a76a7124a206d6901547daaf40d230d2090e1e0272dcf1fe8002f85cb1c8d9196c254db2eb21d4df21a052d7bb89e0251631a24300f23597551da9dca2b57ecd513c8267c9d29b0b440c7457f9b0ea69a2951404a783b4b31c152e62ee091756d6926959856f84e612f14c174f5915b81e469fca94a97a84d8adc48e24be1867ad4f5c24f6ef7a8ddd8649d7885ba9a21b5a2db527c3554d98f573129b38bc593d7a8e2d140d8c4fae534ec1b87cb3079f2cbdb12951c3a26a3ad6332a88b70b4a751aba70a2c47ad4c026171cb7dd396eb8853a4722a6f1123295b0e5aa7955727f70251e394a44c8eaa5ce2588beda805f4a8a20996f94965cf5cc6022dbf4951822dafaa085d2c486a109c71f7b7c81aabb863b34241ea08c182ec8498e780135c1d179231bf7034c87c4e2c175504e6867c901141e89a6bc92a50639ea9cc1ab066234b614a6661840f45b07d16614eb55dc05820828dba77a7dfadc60a70dc1205d49054dfd30b8fe91f93666f56489c07a7ea0ec9b5818ee1c8dede680ced5e0c54f6742d8622772e4c8c45e79b0831bc4f14ad9420a0bec11a2edd522103938a0edbf54b3cc072c1f688c91442f0e7eb9a077cf2cc2c5fe0e017d647fb8a1c0554bc0e94b8037d3992e5a2022a195fc4cf6b78eaa202ae9b0d68d847418005922c57d76a107263d99211815ec109d381cdd344b8f029a0a5bbd9b1c36991c6e50cc2f0817d4694700ca19f30a809e8431022c0e4c8e1ba0ebec90f8a08429b89b5c644b8d124f8349af1377dd4666852a81e9557813c3572d54cf30b55b7f95731a8670969502680d1d78c9028b2ca06c84a9b825c0694d26bd343446844cdc88963caedb66e851a0313f16a0a0c571e3bf25837ed8fa999c13722fca3d3406bca58dde6d52aa5bf5eee6890312da6299b28cab2f6142860598fd837e07bdb817322fea2a4e1860222aa4f07025640c460e5cb4fed5be018fb54e038589010005b51db58b21419ad1973eb54208d8b47d1c124597269a688af230d0d2a0917c2631a478919a31532010b97918a18f3300e1d2301bca972df121398d26925b71a916e3021537de3f010b0f5f1e01706698b76e372849598f643f466bc568ae77f39c456cae8dbb9880283822efeaccd6c3f8b062a05a3e6b8132b90017be1b50ae03376b7ac321863015368bd2981b5e780d95809de2a6b044db360ca34be27651620b3e725802ae4c0e32bac91072763715071bb852545a839804fd2bb05699f3efc370a283cc298f2ec1a195486ffe8f57d0afee07e05adf54161380c8f3ef8ab07ab2c99353cca0ffd75bb3d32ebccebfba4274d9416b3f7322c662dceea3dac263bb3c74170bcf560bdf57450c6274af3c998659e572917cb994d6d578dd88603c67ab2f94320cd61a30acfd429e828b46b9a811539ffa618fb7b462814955eeb2b01f054a759f48b0a4c172d860ce1d0467c3f3c91f853d6be162c4a5801ace04332f6d8d8b7c3de1e5217e252d3aff1d0261c98948860e0e8d2136b97623f5734652e6c8a59af18d7f2b61acc86dbebd005fe89cd937cc4fe462cd466acf9efdf1fb0f5c03b26800fe3a92d70a35bd68132f16a44c0445e4f4318c3ae6db5a3b844ce8e950b9bc4ce6bd58e138437fef6a178eac2116d41cc2cb56b2d82398865815b086e32942933825c8ddef2d452ea38c83aab0b8b10fb29513c54a42414e257d446552b1d1c8b9ea3b6a1f4a81fc1523a0f6a0c5ae9609fcf793ab71a8f9400dc0abf018113');
INSERT INTO public.attachments VALUES ('9bcfc06b022e02d21bd789ec512d3c9c', 'c414cd0e204de974f73753c7e28d7638', 'image/png', '\x89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000d4944415478da63fccfc0500f000485018084a98c210000000049454e44ae426082');
INSERT INTO public.checkpoints VALUES ('61e10b0396121cf30ff79e69a82dcbef', '9bcfc06b022e02d21bd789ec512d3c9c', '"Revenue is in euros."', 4, 31, true, 1798559938.1390781);
INSERT INTO public.conversations VALUES ('9bcfc06b022e02d21bd789ec512d3c9c', 'analyst', 'Sales, 销售 📈', true, '[]', true, '["work"]', NULL, '{"profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":null,"session_id":null,"system_prompt":null,"persona":null,"knowledge":["notes.md"],"budget":null,"summary_profile_id":null,"summary_prompt":null,"tool_approval":"auto","allowed_tools":[],"disabled_servers":[],"disabled_tools":[],"web_search":null,"web_fetch":null,"max_searches":3,"max_fetches":2,"web_prompt":null}', '2dc2ed5ac86f01af85885e17582abefa', '{"input_tokens":9306,"output_tokens":88,"cached_tokens":100,"cache_write_tokens":0,"cost":0.009658,"estimated":true,"requests":10,"unreported":0,"searches":0,"fetches":0}', 31, 1798559937.4982734, 1798559938.4524562);
INSERT INTO public.documents VALUES ('analyst', 'default profile', '"5e62d7e9db0d4890817c42779d3a5405"');
INSERT INTO public.documents VALUES ('analyst', 'instructions', '{"about":"An analyst","style":"Brief"}');
INSERT INTO public.documents VALUES ('analyst', 'prompts', '{"4fbaf53162904d29574ac19e5cf7262f":{"kind":"persona","name":"Reviewer","text":"Review the code.","opening":"","suggestions":["Any bugs?"]}}');
INSERT INTO public.documents VALUES ('analyst', 'memory', '{"text":"- Prefers polars","enabled":true,"pending":["Works with sales data"],"origins":{"Works with sales data":[["9bcfc06b022e02d21bd789ec512d3c9c","61e10b0396121cf30ff79e69a82dcbef"],["60460e6a43a0ef2731c764d5aa0aa60c","ee813d37c0e695c4887deb13a252cf50"]]}}');
INSERT INTO public.events VALUES (1, '4fc9984d25c72549ca4ae6688f653831', 1, '[[1,"turn",{"id":"4fc9984d25c72549ca4ae6688f653831","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"d114fff7da924c26d78cf102a1a8e7e6","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798559937.6902194,"ended_at":null,"message":{"id":"d114fff7da924c26d78cf102a1a8e7e6","parent_id":null,"sibling_ids":["d114fff7da924c26d78cf102a1a8e7e6"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}],"turn_id":null,"origin":null,"created_at":1798559937.6799169}}]]');
INSERT INTO public.events VALUES (2, '4fc9984d25c72549ca4ae6688f653831', 2, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]}]]');
INSERT INTO public.events VALUES (3, '4fc9984d25c72549ca4ae6688f653831', 6, '[[3,"reasoning",{"text":"Hm"}],[4,"delta",{"text":"Noting it"}],[5,"message",{"id":"6f0ddb0c8fa2c881fd82204a683847d9","parent_id":"d114fff7da924c26d78cf102a1a8e7e6","sibling_ids":["6f0ddb0c8fa2c881fd82204a683847d9"],"role":"assistant","parts":[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_22087495562510","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}],"turn_id":"4fc9984d25c72549ca4ae6688f653831","origin":null,"created_at":1798559937.984756}],[6,"tool_call",{"type":"tool_call","call_id":"call_22087495562510","name":"write","arguments":{"text":"a"}}]]');
INSERT INTO public.events VALUES (4, '4fc9984d25c72549ca4ae6688f653831', 7, '[[7,"tool_start",{"call_id":"call_22087495562510"}]]');
INSERT INTO public.events VALUES (5, '4fc9984d25c72549ca4ae6688f653831', 9, '[[8,"message",{"id":"89c9690ddcd278066a536fdef515b767","parent_id":"6f0ddb0c8fa2c881fd82204a683847d9","sibling_ids":["89c9690ddcd278066a536fdef515b767"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_22087495562510","outcome":"ok","text":"ran write","changes":true,"duration_ms":21}],"turn_id":"4fc9984d25c72549ca4ae6688f653831","origin":null,"created_at":1798559938.0238333}],[9,"tool_result",{"type":"tool_result","call_id":"call_22087495562510","outcome":"ok","text":"ran write","changes":true,"duration_ms":21}]]');
INSERT INTO public.events VALUES (6, '4fc9984d25c72549ca4ae6688f653831', 12, '[[10,"delta",{"text":"In **euros**."}],[11,"message",{"id":"61e10b0396121cf30ff79e69a82dcbef","parent_id":"89c9690ddcd278066a536fdef515b767","sibling_ids":["61e10b0396121cf30ff79e69a82dcbef"],"role":"assistant","parts":[{"type":"text","text":"In **euros**."}],"turn_id":"4fc9984d25c72549ca4ae6688f653831","origin":null,"created_at":1798559938.0347974}],[12,"done",{"id":"4fc9984d25c72549ca4ae6688f653831","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"d114fff7da924c26d78cf102a1a8e7e6","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2859,"output_tokens":30,"cached_tokens":100,"cache_write_tokens":0,"cost":0.002979,"estimated":true,"requests":2,"unreported":0},"steps":[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true},"started_at":1798559937.9749281,"first_token_ms":7,"duration_ms":9,"message_id":"6f0ddb0c8fa2c881fd82204a683847d9"},{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":false},"started_at":1798559938.02948,"first_token_ms":4,"duration_ms":5,"message_id":"61e10b0396121cf30ff79e69a82dcbef"}],"notices":[],"settled_event":12,"created_at":1798559937.6902194,"ended_at":1798559938.034928}]]');
INSERT INTO public.events VALUES (7, 'eaa9ca7bbbc59e946b1b435fa9ff15c2', 1, '[[1,"turn",{"id":"eaa9ca7bbbc59e946b1b435fa9ff15c2","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"188f9ec1e431339e1bed6d09b68fa81c","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798559938.055756,"ended_at":null,"message":{"id":"188f9ec1e431339e1bed6d09b68fa81c","parent_id":"61e10b0396121cf30ff79e69a82dcbef","sibling_ids":["188f9ec1e431339e1bed6d09b68fa81c"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798559938.0520194}}]]');
INSERT INTO public.events VALUES (8, 'eaa9ca7bbbc59e946b1b435fa9ff15c2', 4, '[[2,"delta",{"text":"A first try"}],[3,"message",{"id":"8bbfe13b56873a9e5ad1da8184e542a4","parent_id":"188f9ec1e431339e1bed6d09b68fa81c","sibling_ids":["8bbfe13b56873a9e5ad1da8184e542a4"],"role":"assistant","parts":[{"type":"text","text":"A first try"}],"turn_id":"eaa9ca7bbbc59e946b1b435fa9ff15c2","origin":null,"created_at":1798559938.0771847}],[4,"done",{"id":"eaa9ca7bbbc59e946b1b435fa9ff15c2","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"188f9ec1e431339e1bed6d09b68fa81c","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true},"started_at":1798559938.0713828,"first_token_ms":5,"duration_ms":6,"message_id":"8bbfe13b56873a9e5ad1da8184e542a4"}],"notices":[],"settled_event":4,"created_at":1798559938.055756,"ended_at":1798559938.077292}]]');
INSERT INTO public.events VALUES (9, '398e8e61fb416d35e16e5c46119bbe7c', 1, '[[1,"turn",{"id":"398e8e61fb416d35e16e5c46119bbe7c","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"188f9ec1e431339e1bed6d09b68fa81c","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798559938.0953903,"ended_at":null,"message":{"id":"188f9ec1e431339e1bed6d09b68fa81c","parent_id":"61e10b0396121cf30ff79e69a82dcbef","sibling_ids":["188f9ec1e431339e1bed6d09b68fa81c"],"role":"user","parts":[{"type":"text","text":"And the mean?"}],"turn_id":null,"origin":null,"created_at":1798559938.0520194}}]]');
INSERT INTO public.events VALUES (10, '398e8e61fb416d35e16e5c46119bbe7c', 4, '[[2,"delta",{"text":"A second try:\n\n```python\nsales.mean()\n```"}],[3,"message",{"id":"39f8e3ca58dcbc13e78566134a80a145","parent_id":"188f9ec1e431339e1bed6d09b68fa81c","sibling_ids":["8bbfe13b56873a9e5ad1da8184e542a4","39f8e3ca58dcbc13e78566134a80a145"],"role":"assistant","parts":[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}],"turn_id":"398e8e61fb416d35e16e5c46119bbe7c","origin":null,"created_at":1798559938.1181748}],[4,"done",{"id":"398e8e61fb416d35e16e5c46119bbe7c","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"188f9ec1e431339e1bed6d09b68fa81c","profile_id":null,"status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true},"started_at":1798559938.113263,"first_token_ms":4,"duration_ms":5,"message_id":"39f8e3ca58dcbc13e78566134a80a145"}],"notices":[],"settled_event":4,"created_at":1798559938.0953903,"ended_at":1798559938.1182983}]]');
INSERT INTO public.events VALUES (11, 'f8c33cc4fb31a391147f0913b2c67344', 1, '[[1,"turn",{"id":"f8c33cc4fb31a391147f0913b2c67344","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"3b9a90352a2cd574d40411a348d7b942","profile_id":null,"status":"running","error":null,"finish":null,"arena":{"sides":[{"profile_id":"5e62d7e9db0d4890817c42779d3a5405","name":"Scripted","model":"scripted","message_id":null,"error":null},{"profile_id":"b9bf49554d35baf7c3767d3edb198259","name":"Spare","model":"spare","message_id":null,"error":null}],"vote":null},"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798559938.1669388,"ended_at":null,"message":{"id":"3b9a90352a2cd574d40411a348d7b942","parent_id":"39f8e3ca58dcbc13e78566134a80a145","sibling_ids":["3b9a90352a2cd574d40411a348d7b942"],"role":"user","parts":[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}],"turn_id":null,"origin":null,"created_at":1798559938.1626794}}]]');
INSERT INTO public.events VALUES (12, 'f8c33cc4fb31a391147f0913b2c67344', 8, '[[2,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}],[3,"references",{"items":[{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]}],[4,"delta",{"text":"ok"}],[5,"rival",{"type":"delta","text":"ok"}],[6,"message",{"id":"d8a770b0070b7bce833d16a1ca604e4f","parent_id":"3b9a90352a2cd574d40411a348d7b942","sibling_ids":["d8a770b0070b7bce833d16a1ca604e4f","287f69f452d922961de9b7b6618e0e55"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"f8c33cc4fb31a391147f0913b2c67344","origin":null,"created_at":1798559938.1842315}],[7,"message",{"id":"287f69f452d922961de9b7b6618e0e55","parent_id":"3b9a90352a2cd574d40411a348d7b942","sibling_ids":["d8a770b0070b7bce833d16a1ca604e4f","287f69f452d922961de9b7b6618e0e55"],"role":"assistant","parts":[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}],"turn_id":"f8c33cc4fb31a391147f0913b2c67344","origin":null,"created_at":1798559938.186751}],[8,"done",{"id":"f8c33cc4fb31a391147f0913b2c67344","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"3b9a90352a2cd574d40411a348d7b942","profile_id":null,"status":"completed","error":null,"finish":null,"arena":{"sides":[{"profile_id":"5e62d7e9db0d4890817c42779d3a5405","name":"Scripted","model":"scripted","message_id":"d8a770b0070b7bce833d16a1ca604e4f","error":null},{"profile_id":"b9bf49554d35baf7c3767d3edb198259","name":"Spare","model":"spare","message_id":"287f69f452d922961de9b7b6618e0e55","error":null}],"vote":null},"approval":null,"usage":{"input_tokens":534,"output_tokens":2,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000542,"estimated":true,"requests":2,"unreported":0},"steps":[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true},"started_at":1798559938.174987,"first_token_ms":8,"duration_ms":9,"message_id":"d8a770b0070b7bce833d16a1ca604e4f"},{"purpose":"answer","profile_id":"b9bf49554d35baf7c3767d3edb198259","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true},"started_at":1798559938.1768177,"first_token_ms":9,"duration_ms":10,"message_id":"287f69f452d922961de9b7b6618e0e55"}],"notices":[],"settled_event":8,"created_at":1798559938.1669388,"ended_at":1798559938.186898}]]');
INSERT INTO public.events VALUES (13, '7baf283c22c1e92ba1b4b81b8231a36d', 1, '[[1,"turn",{"id":"7baf283c22c1e92ba1b4b81b8231a36d","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"9c7315fdd36f1c90abc91650a621284b","profile_id":"b9bf49554d35baf7c3767d3edb198259","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798559938.2247264,"ended_at":null,"message":{"id":"9c7315fdd36f1c90abc91650a621284b","parent_id":"287f69f452d922961de9b7b6618e0e55","sibling_ids":["9c7315fdd36f1c90abc91650a621284b"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798559938.221262}}]]');
INSERT INTO public.events VALUES (14, '7baf283c22c1e92ba1b4b81b8231a36d', 3, '[[2,"message",{"id":"57f63ea00ebd1f2eda4aeab844914fdc","parent_id":"9c7315fdd36f1c90abc91650a621284b","sibling_ids":["57f63ea00ebd1f2eda4aeab844914fdc"],"role":"assistant","parts":[{"type":"tool_call","call_id":"call_22087761306496","name":"write","arguments":{"text":"b"}}],"turn_id":"7baf283c22c1e92ba1b4b81b8231a36d","origin":null,"created_at":1798559938.248705}],[3,"tool_call",{"type":"tool_call","call_id":"call_22087761306496","name":"write","arguments":{"text":"b"}}]]');
INSERT INTO public.events VALUES (15, '7baf283c22c1e92ba1b4b81b8231a36d', 4, '[[4,"tool_start",{"call_id":"call_22087761306496"}]]');
INSERT INTO public.events VALUES (16, '7baf283c22c1e92ba1b4b81b8231a36d', 6, '[[5,"message",{"id":"994797d64f260932c8c5ce625eac3aba","parent_id":"57f63ea00ebd1f2eda4aeab844914fdc","sibling_ids":["994797d64f260932c8c5ce625eac3aba"],"role":"tool","parts":[{"type":"tool_result","call_id":"call_22087761306496","outcome":"ok","text":"ran write","changes":true,"duration_ms":22}],"turn_id":"7baf283c22c1e92ba1b4b81b8231a36d","origin":null,"created_at":1798559938.2812135}],[6,"tool_result",{"type":"tool_result","call_id":"call_22087761306496","outcome":"ok","text":"ran write","changes":true,"duration_ms":22}]]');
INSERT INTO public.events VALUES (17, '7baf283c22c1e92ba1b4b81b8231a36d', 7, '[[7,"done",{"id":"7baf283c22c1e92ba1b4b81b8231a36d","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"9c7315fdd36f1c90abc91650a621284b","profile_id":"b9bf49554d35baf7c3767d3edb198259","status":"failed","error":{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. Edit the profile and add one."},"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"b9bf49554d35baf7c3767d3edb198259","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true},"started_at":1798559938.2436175,"first_token_ms":null,"duration_ms":5,"message_id":"57f63ea00ebd1f2eda4aeab844914fdc"}],"notices":[],"settled_event":7,"created_at":1798559938.2247264,"ended_at":1798559938.3003983}]]');
INSERT INTO public.events VALUES (18, 'd17225ac2a33a3e29a15dc8159083d87', 1, '[[1,"turn",{"id":"d17225ac2a33a3e29a15dc8159083d87","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"9c7315fdd36f1c90abc91650a621284b","profile_id":"b9bf49554d35baf7c3767d3edb198259","status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798559938.3155878,"ended_at":null,"message":{"id":"9c7315fdd36f1c90abc91650a621284b","parent_id":"287f69f452d922961de9b7b6618e0e55","sibling_ids":["9c7315fdd36f1c90abc91650a621284b"],"role":"user","parts":[{"type":"text","text":"Write it down"}],"turn_id":null,"origin":null,"created_at":1798559938.221262}}]]');
INSERT INTO public.events VALUES (19, 'd17225ac2a33a3e29a15dc8159083d87', 4, '[[2,"delta",{"text":"Written once"}],[3,"message",{"id":"1110520496a2b84da4d4aa8f2f0bd962","parent_id":"994797d64f260932c8c5ce625eac3aba","sibling_ids":["1110520496a2b84da4d4aa8f2f0bd962"],"role":"assistant","parts":[{"type":"text","text":"Written once"}],"turn_id":"d17225ac2a33a3e29a15dc8159083d87","origin":null,"created_at":1798559938.347838}],[4,"done",{"id":"d17225ac2a33a3e29a15dc8159083d87","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"9c7315fdd36f1c90abc91650a621284b","profile_id":"b9bf49554d35baf7c3767d3edb198259","status":"completed","error":null,"finish":"stop","arena":null,"approval":null,"usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"b9bf49554d35baf7c3767d3edb198259","model":"spare","usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true},"started_at":1798559938.3422835,"first_token_ms":4,"duration_ms":5,"message_id":"1110520496a2b84da4d4aa8f2f0bd962"}],"notices":[],"settled_event":4,"created_at":1798559938.3155878,"ended_at":1798559938.3479843}]]');
INSERT INTO public.events VALUES (20, 'd2a7a88d016063b43c05c09f83c36bc1', 1, '[[1,"turn",{"id":"d2a7a88d016063b43c05c09f83c36bc1","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"40fadcb5968b535b8e2ad8d5b211b5bf","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798559938.3701718,"ended_at":null,"message":{"id":"40fadcb5968b535b8e2ad8d5b211b5bf","parent_id":"1110520496a2b84da4d4aa8f2f0bd962","sibling_ids":["40fadcb5968b535b8e2ad8d5b211b5bf"],"role":"user","parts":[{"type":"text","text":"Fail"}],"turn_id":null,"origin":null,"created_at":1798559938.3675904}}]]');
INSERT INTO public.events VALUES (21, 'd2a7a88d016063b43c05c09f83c36bc1', 2, '[[2,"done",{"id":"d2a7a88d016063b43c05c09f83c36bc1","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"40fadcb5968b535b8e2ad8d5b211b5bf","profile_id":null,"status":"failed","error":{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Edit the profile and check its key."},"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":2,"created_at":1798559938.3701718,"ended_at":1798559938.3944576}]]');
INSERT INTO public.events VALUES (22, '87f551f5c870cf4086676f735eea04b1', 1, '[[1,"turn",{"id":"87f551f5c870cf4086676f735eea04b1","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"923e352cadc63676bb3d5e008533c1c9","profile_id":null,"status":"running","error":null,"finish":null,"arena":null,"approval":null,"usage":{"input_tokens":0,"output_tokens":0,"cached_tokens":0,"cache_write_tokens":0,"cost":null,"estimated":false,"requests":0,"unreported":0},"steps":[],"notices":[],"settled_event":1,"created_at":1798559938.4174118,"ended_at":null,"message":{"id":"923e352cadc63676bb3d5e008533c1c9","parent_id":"40fadcb5968b535b8e2ad8d5b211b5bf","sibling_ids":["923e352cadc63676bb3d5e008533c1c9"],"role":"user","parts":[{"type":"text","text":"Stop"}],"turn_id":null,"origin":null,"created_at":1798559938.4143634}}]]');
INSERT INTO public.events VALUES (23, '87f551f5c870cf4086676f735eea04b1', 4, '[[2,"delta",{"text":"Half of it"}],[3,"message",{"id":"2dc2ed5ac86f01af85885e17582abefa","parent_id":"923e352cadc63676bb3d5e008533c1c9","sibling_ids":["2dc2ed5ac86f01af85885e17582abefa"],"role":"assistant","parts":[{"type":"text","text":"Half of it"}],"turn_id":"87f551f5c870cf4086676f735eea04b1","origin":null,"created_at":1798559938.4504385}],[4,"done",{"id":"87f551f5c870cf4086676f735eea04b1","conversation_id":"9bcfc06b022e02d21bd789ec512d3c9c","message_id":"923e352cadc63676bb3d5e008533c1c9","profile_id":null,"status":"stopped","error":null,"finish":"cut_off","arena":null,"approval":null,"usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true,"requests":1,"unreported":0},"steps":[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true},"started_at":1798559938.4414892,"first_token_ms":4,"duration_ms":9,"message_id":"2dc2ed5ac86f01af85885e17582abefa"}],"notices":[],"settled_event":4,"created_at":1798559938.4174118,"ended_at":1798559938.4504812}]]');
INSERT INTO public.messages VALUES (1, 'd114fff7da924c26d78cf102a1a8e7e6', '9bcfc06b022e02d21bd789ec512d3c9c', NULL, 'user', NULL, NULL, 1798559937.6799169, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":1.0},{"type":"context","label":"Cell 1","text":"sales.sum()"},{"type":"image","attachment_id":"c414cd0e204de974f73753c7e28d7638","media_type":"image/png","name":"plot.png"},{"type":"text","text":"How is revenue counted?"}]');
INSERT INTO public.messages VALUES (2, '6f0ddb0c8fa2c881fd82204a683847d9', '9bcfc06b022e02d21bd789ec512d3c9c', 'd114fff7da924c26d78cf102a1a8e7e6', 'assistant', '4fc9984d25c72549ca4ae6688f653831', NULL, 1798559937.984756, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":{"protocol":"openai","reasoning_content":true,"calls":[{"id":"call_22087495562510","extra_content":null}]}}', '[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Noting it"},{"type":"tool_call","call_id":"call_22087495562510","name":"write","arguments":{"text":"a"}},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":1.0}]');
INSERT INTO public.messages VALUES (3, '89c9690ddcd278066a536fdef515b767', '9bcfc06b022e02d21bd789ec512d3c9c', '6f0ddb0c8fa2c881fd82204a683847d9', 'tool', '4fc9984d25c72549ca4ae6688f653831', NULL, 1798559938.0238333, NULL, NULL, '[{"type":"tool_result","call_id":"call_22087495562510","outcome":"ok","text":"ran write","changes":true,"duration_ms":21}]');
INSERT INTO public.messages VALUES (4, '61e10b0396121cf30ff79e69a82dcbef', '9bcfc06b022e02d21bd789ec512d3c9c', '89c9690ddcd278066a536fdef515b767', 'assistant', '4fc9984d25c72549ca4ae6688f653831', NULL, 1798559938.0347974, '{"issuer":"openai http://model.invalid/v1 scripted","through":null,"reported":900,"estimated":2046}', '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"In **euros**."}]');
INSERT INTO public.messages VALUES (5, '188f9ec1e431339e1bed6d09b68fa81c', '9bcfc06b022e02d21bd789ec512d3c9c', '61e10b0396121cf30ff79e69a82dcbef', 'user', NULL, NULL, 1798559938.0520194, NULL, NULL, '[{"type":"text","text":"And the mean?"}]');
INSERT INTO public.messages VALUES (6, '8bbfe13b56873a9e5ad1da8184e542a4', '9bcfc06b022e02d21bd789ec512d3c9c', '188f9ec1e431339e1bed6d09b68fa81c', 'assistant', 'eaa9ca7bbbc59e946b1b435fa9ff15c2', NULL, 1798559938.0771847, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A first try"}]');
INSERT INTO public.messages VALUES (7, '39f8e3ca58dcbc13e78566134a80a145', '9bcfc06b022e02d21bd789ec512d3c9c', '188f9ec1e431339e1bed6d09b68fa81c', 'assistant', '398e8e61fb416d35e16e5c46119bbe7c', NULL, 1798559938.1181748, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"A second try:\n\n```python\nsales.mean()\n```"}]');
INSERT INTO public.messages VALUES (8, '3b9a90352a2cd574d40411a348d7b942', '9bcfc06b022e02d21bd789ec512d3c9c', '39f8e3ca58dcbc13e78566134a80a145', 'user', NULL, NULL, 1798559938.1626794, NULL, NULL, '[{"type":"passage","path":"notes.md","text":"Revenue is counted in euros.","score":0},{"type":"text","text":"Which is better?"}]');
INSERT INTO public.messages VALUES (9, 'd8a770b0070b7bce833d16a1ca604e4f', '9bcfc06b022e02d21bd789ec512d3c9c', '3b9a90352a2cd574d40411a348d7b942', 'assistant', 'f8c33cc4fb31a391147f0913b2c67344', NULL, 1798559938.1842315, NULL, '{"issuer":"openai http://model.invalid/v1 scripted","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (10, '287f69f452d922961de9b7b6618e0e55', '9bcfc06b022e02d21bd789ec512d3c9c', '3b9a90352a2cd574d40411a348d7b942', 'assistant', 'f8c33cc4fb31a391147f0913b2c67344', NULL, 1798559938.186751, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"ok"},{"type":"source","title":"notes.md","path":"notes.md","snippet":"Revenue is counted in euros.","score":0}]');
INSERT INTO public.messages VALUES (11, '9c7315fdd36f1c90abc91650a621284b', '9bcfc06b022e02d21bd789ec512d3c9c', '287f69f452d922961de9b7b6618e0e55', 'user', NULL, NULL, 1798559938.221262, NULL, NULL, '[{"type":"text","text":"Write it down"}]');
INSERT INTO public.messages VALUES (12, '57f63ea00ebd1f2eda4aeab844914fdc', '9bcfc06b022e02d21bd789ec512d3c9c', '9c7315fdd36f1c90abc91650a621284b', 'assistant', '7baf283c22c1e92ba1b4b81b8231a36d', NULL, 1798559938.248705, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":{"protocol":"openai","calls":[{"id":"call_22087761306496","extra_content":null}]}}', '[{"type":"tool_call","call_id":"call_22087761306496","name":"write","arguments":{"text":"b"}}]');
INSERT INTO public.messages VALUES (13, '994797d64f260932c8c5ce625eac3aba', '9bcfc06b022e02d21bd789ec512d3c9c', '57f63ea00ebd1f2eda4aeab844914fdc', 'tool', '7baf283c22c1e92ba1b4b81b8231a36d', NULL, 1798559938.2812135, NULL, NULL, '[{"type":"tool_result","call_id":"call_22087761306496","outcome":"ok","text":"ran write","changes":true,"duration_ms":22}]');
INSERT INTO public.messages VALUES (14, '1110520496a2b84da4d4aa8f2f0bd962', '9bcfc06b022e02d21bd789ec512d3c9c', '994797d64f260932c8c5ce625eac3aba', 'assistant', 'd17225ac2a33a3e29a15dc8159083d87', NULL, 1798559938.347838, NULL, '{"issuer":"openai http://model.invalid/v1 spare","data":null}', '[{"type":"text","text":"Written once"}]');
INSERT INTO public.messages VALUES (15, '40fadcb5968b535b8e2ad8d5b211b5bf', '9bcfc06b022e02d21bd789ec512d3c9c', '1110520496a2b84da4d4aa8f2f0bd962', 'user', NULL, NULL, 1798559938.3675904, NULL, NULL, '[{"type":"text","text":"Fail"}]');
INSERT INTO public.messages VALUES (16, '923e352cadc63676bb3d5e008533c1c9', '9bcfc06b022e02d21bd789ec512d3c9c', '40fadcb5968b535b8e2ad8d5b211b5bf', 'user', NULL, NULL, 1798559938.4143634, NULL, NULL, '[{"type":"text","text":"Stop"}]');
INSERT INTO public.messages VALUES (17, '2dc2ed5ac86f01af85885e17582abefa', '9bcfc06b022e02d21bd789ec512d3c9c', '923e352cadc63676bb3d5e008533c1c9', 'assistant', '87f551f5c870cf4086676f735eea04b1', NULL, 1798559938.4504385, NULL, NULL, '[{"type":"text","text":"Half of it"}]');
INSERT INTO public.profiles VALUES ('b9bf49554d35baf7c3767d3edb198259', 'analyst', '{"name":"Spare","base_url":"http://model.invalid/v1","model":"spare","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', false, '[]', '{}', 1798559937.4262736);
INSERT INTO public.profiles VALUES ('5e62d7e9db0d4890817c42779d3a5405', 'analyst', '{"name":"Scripted","base_url":"http://model.invalid/v1","model":"scripted","protocol":"openai","context_window":32768,"max_output_tokens":null,"fallback_profile_id":null,"parameters":{},"takes_tools":true,"takes_images":true,"cache":"auto","search_tool":null,"fetch_tool":null,"prices":{"input":1.0,"output":4.0,"cache_read":null,"cache_write":null}}', true, '["X-Team"]', '{}', 1798559937.4446657);
INSERT INTO public.requests VALUES (1, 'analyst', 1798559937.9749281, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true);
INSERT INTO public.requests VALUES (2, 'analyst', 1798559938.02948, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, false);
INSERT INTO public.requests VALUES (3, 'analyst', 1798559938.0713828, 'answer', 'scripted', 2068, 4, 0, 0, 0.002084, true);
INSERT INTO public.requests VALUES (4, 'analyst', 1798559938.113263, 'answer', 'scripted', 2068, 14, 0, 0, 0.002124, true);
INSERT INTO public.requests VALUES (5, 'analyst', 1798559938.1339936, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true);
INSERT INTO public.requests VALUES (6, 'analyst', 1798559938.174987, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true);
INSERT INTO public.requests VALUES (7, 'analyst', 1798559938.1768177, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true);
INSERT INTO public.requests VALUES (8, 'analyst', 1798559938.2436175, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true);
INSERT INTO public.requests VALUES (9, 'analyst', 1798559938.3422835, 'answer', 'spare', 501, 4, 0, 0, 0.000517, true);
INSERT INTO public.requests VALUES (10, 'analyst', 1798559938.4414892, 'answer', 'scripted', 533, 4, 0, 0, 0.000549, true);
INSERT INTO public.requests VALUES (11, 'analyst', 1798559938.5010996, 'answer', 'scripted', 1959, 10, 0, 0, 0.001999, true);
INSERT INTO public.requests VALUES (12, 'analyst', 1798559938.5381837, 'answer', 'scripted', 900, 20, 100, 0, 0.00098, false);
INSERT INTO public.requests VALUES (13, 'analyst', 1798559938.5824766, 'answer', 'scripted', 2068, 4, 0, 0, 0.002084, true);
INSERT INTO public.requests VALUES (14, 'analyst', 1798559938.625338, 'answer', 'scripted', 2068, 14, 0, 0, 0.002124, true);
INSERT INTO public.requests VALUES (15, 'analyst', 1798559938.6488218, 'summary', 'scripted', 313, 24, 0, 0, 0.000409, true);
INSERT INTO public.requests VALUES (16, 'analyst', 1798559938.6818404, 'answer', 'scripted', 267, 1, 0, 0, 0.000271, true);
INSERT INTO public.requests VALUES (17, 'analyst', 1798559938.683102, 'answer', 'spare', 267, 1, 0, 0, 0.000271, true);
INSERT INTO public.requests VALUES (18, 'analyst', 1798559938.73307, 'answer', 'spare', 430, 6, 0, 0, 0.000454, true);
INSERT INTO public.requests VALUES (19, 'analyst', 1798559938.8251843, 'answer', 'spare', 501, 4, 0, 0, 0.000517, true);
INSERT INTO public.requests VALUES (20, 'analyst', 1798559938.9019773, 'answer', 'scripted', 533, 4, 0, 0, 0.000549, true);
INSERT INTO public.search_texts VALUES (1, '9bcfc06b022e02d21bd789ec512d3c9c', NULL, 'sales, 销售 📈
,售销📈');
INSERT INTO public.search_texts VALUES (2, '9bcfc06b022e02d21bd789ec512d3c9c', 'd114fff7da924c26d78cf102a1a8e7e6', 'how is revenue counted?
?');
INSERT INTO public.search_texts VALUES (3, '9bcfc06b022e02d21bd789ec512d3c9c', '6f0ddb0c8fa2c881fd82204a683847d9', 'noting it
');
INSERT INTO public.search_texts VALUES (4, '9bcfc06b022e02d21bd789ec512d3c9c', '61e10b0396121cf30ff79e69a82dcbef', 'in **euros**.
*.');
INSERT INTO public.search_texts VALUES (5, '9bcfc06b022e02d21bd789ec512d3c9c', '188f9ec1e431339e1bed6d09b68fa81c', 'and the mean?
?');
INSERT INTO public.search_texts VALUES (6, '9bcfc06b022e02d21bd789ec512d3c9c', '8bbfe13b56873a9e5ad1da8184e542a4', 'a first try
');
INSERT INTO public.search_texts VALUES (7, '9bcfc06b022e02d21bd789ec512d3c9c', '39f8e3ca58dcbc13e78566134a80a145', 'a second try:
```python
sales.mean()
```
().:`');
INSERT INTO public.search_texts VALUES (8, '9bcfc06b022e02d21bd789ec512d3c9c', '3b9a90352a2cd574d40411a348d7b942', 'which is better?
?');
INSERT INTO public.search_texts VALUES (9, '9bcfc06b022e02d21bd789ec512d3c9c', 'd8a770b0070b7bce833d16a1ca604e4f', 'ok
');
INSERT INTO public.search_texts VALUES (10, '9bcfc06b022e02d21bd789ec512d3c9c', '287f69f452d922961de9b7b6618e0e55', 'ok
');
INSERT INTO public.search_texts VALUES (11, '9bcfc06b022e02d21bd789ec512d3c9c', '9c7315fdd36f1c90abc91650a621284b', 'write it down
');
INSERT INTO public.search_texts VALUES (12, '9bcfc06b022e02d21bd789ec512d3c9c', '1110520496a2b84da4d4aa8f2f0bd962', 'written once
');
INSERT INTO public.search_texts VALUES (13, '9bcfc06b022e02d21bd789ec512d3c9c', '40fadcb5968b535b8e2ad8d5b211b5bf', 'fail
');
INSERT INTO public.search_texts VALUES (14, '9bcfc06b022e02d21bd789ec512d3c9c', '923e352cadc63676bb3d5e008533c1c9', 'stop
');
INSERT INTO public.search_texts VALUES (15, '9bcfc06b022e02d21bd789ec512d3c9c', '2dc2ed5ac86f01af85885e17582abefa', 'half of it
');
INSERT INTO public.secrets VALUES ('analyst', 'profile 5e62d7e9db0d4890817c42779d3a5405', '\x7e7f5b8b88cc83b432fb6fb399103674b0934ce3a0925db532926fbb578daae7c82d673f8165dc67e3fec50bbda7c614c64fa70858ec9b9495f9e109f29eae88f389b005cab738284d8c007b42fbaa10468cc118ffb8f1');
INSERT INTO public.shares VALUES ('cb5181420ea4b4822101bc677620c7ec', '6d44e18baebe5b38d0180558e1fb4cdab8d74a44', 'analyst', '9bcfc06b022e02d21bd789ec512d3c9c', 'Sales, 销售 📈', '[]', 15, true, false, false, 1798559938.9466908, NULL, '\x7b0a2022666f726d6174223a20226a7570797465722d686f737465642d63686174222c0a202276657273696f6e223a20312c0a20227469746c65223a202253616c65732c20e99480e594ae20f09f9388222c0a202274616773223a205b5d2c0a202273797374656d5f70726f6d7074223a206e756c6c2c0a20226d65737361676573223a205b0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535393933372e363739393136392c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022696d616765222c0a2020202020226174746163686d656e745f6964223a20226334313463643065323034646539373466373337353363376532386437363338222c0a2020202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202020226e616d65223a2022706c6f742e706e67220a202020207d2c0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022486f7720697320726576656e756520636f756e7465643f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535393933372e3938343735362c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224e6f74696e67206974220a202020207d2c0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f3232303837343935353632353130222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202261220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383535393933382e303233383333332c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f3232303837343935353632353130222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2032310a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535393933382e303334373937342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022496e202a2a6575726f732a2a2e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535393933382e303532303139342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022416e6420746865206d65616e3f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535393933382e313138313734382c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202241207365636f6e64207472793a5c6e5c6e606060707974686f6e5c6e73616c65732e6d65616e28295c6e606060220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535393933382e313632363739342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225768696368206973206265747465723f220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535393933382e3138363735312c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20226f6b220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535393933382e3232313236322c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a2022577269746520697420646f776e220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535393933382e3234383730352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f63616c6c222c0a20202020202263616c6c5f6964223a202263616c6c5f3232303837373631333036343936222c0a2020202020226e616d65223a20227772697465222c0a202020202022617267756d656e7473223a207b0a2020202020202274657874223a202262220a20202020207d0a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022746f6f6c222c0a20202022637265617465645f6174223a20313739383535393933382e323831323133352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a2022746f6f6c5f726573756c74222c0a20202020202263616c6c5f6964223a202263616c6c5f3232303837373631333036343936222c0a2020202020226f7574636f6d65223a20226f6b222c0a20202020202274657874223a202272616e207772697465222c0a2020202020226368616e676573223a20747275652c0a2020202020226475726174696f6e5f6d73223a2032320a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535393933382e3334373833382c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20225772697474656e206f6e6365220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535393933382e333637353930342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a20224661696c220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a202275736572222c0a20202022637265617465645f6174223a20313739383535393933382e343134333633342c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202253746f70220a202020207d0a2020205d0a20207d2c0a20207b0a20202022726f6c65223a2022617373697374616e74222c0a20202022637265617465645f6174223a20313739383535393933382e343530343338352c0a202020227061727473223a205b0a202020207b0a20202020202274797065223a202274657874222c0a20202020202274657874223a202248616c66206f66206974220a202020207d0a2020205d0a20207d0a205d2c0a202273756d6d617279223a206e756c6c2c0a2022696d61676573223a207b0a2020226334313463643065323034646539373466373337353363376532386437363338223a207b0a202020226d656469615f74797065223a2022696d6167652f706e67222c0a2020202264617461223a20226956424f5277304b47676f414141414e5355684555674141414145414141414243415941414141664663534a4141414144556c4551565234326d50387a3842514477414568514741684b6d4d495141414141424a52553545726b4a6767673d3d220a20207d0a207d0a7d0a');
INSERT INTO public.tags VALUES ('9bcfc06b022e02d21bd789ec512d3c9c', 'work');
INSERT INTO public.turns VALUES ('4fc9984d25c72549ca4ae6688f653831', 'analyst', '9bcfc06b022e02d21bd789ec512d3c9c', 'd114fff7da924c26d78cf102a1a8e7e6', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":1959,"output_tokens":10,"cached_tokens":0,"cache_write_tokens":0,"cost":0.001999,"estimated":true},"started_at":1798559937.9749281,"first_token_ms":7,"duration_ms":9,"message_id":"6f0ddb0c8fa2c881fd82204a683847d9"},{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":900,"output_tokens":20,"cached_tokens":100,"cache_write_tokens":0,"cost":0.00098,"estimated":false},"started_at":1798559938.02948,"first_token_ms":4,"duration_ms":5,"message_id":"61e10b0396121cf30ff79e69a82dcbef"}]', '[]', NULL, NULL, NULL, 12, 1798559937.6902194, 1798559938.034928, 'host 15673 24f730b744f7f27c0ecccf10f013ec96', 1798559948.0355005, false, NULL, NULL);
INSERT INTO public.turns VALUES ('eaa9ca7bbbc59e946b1b435fa9ff15c2', 'analyst', '9bcfc06b022e02d21bd789ec512d3c9c', '188f9ec1e431339e1bed6d09b68fa81c', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":2068,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002084,"estimated":true},"started_at":1798559938.0713828,"first_token_ms":5,"duration_ms":6,"message_id":"8bbfe13b56873a9e5ad1da8184e542a4"}]', '[]', NULL, NULL, NULL, 4, 1798559938.055756, 1798559938.077292, 'host 15673 24f730b744f7f27c0ecccf10f013ec96', 1798559948.0779538, false, NULL, NULL);
INSERT INTO public.turns VALUES ('398e8e61fb416d35e16e5c46119bbe7c', 'analyst', '9bcfc06b022e02d21bd789ec512d3c9c', '188f9ec1e431339e1bed6d09b68fa81c', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":2068,"output_tokens":14,"cached_tokens":0,"cache_write_tokens":0,"cost":0.002124,"estimated":true},"started_at":1798559938.113263,"first_token_ms":4,"duration_ms":5,"message_id":"39f8e3ca58dcbc13e78566134a80a145"}]', '[]', NULL, NULL, NULL, 4, 1798559938.0953903, 1798559938.1182983, 'host 15673 24f730b744f7f27c0ecccf10f013ec96', 1798559948.1188912, false, NULL, NULL);
INSERT INTO public.turns VALUES ('f8c33cc4fb31a391147f0913b2c67344', 'analyst', '9bcfc06b022e02d21bd789ec512d3c9c', '3b9a90352a2cd574d40411a348d7b942', NULL, 'completed', NULL, NULL, '[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true},"started_at":1798559938.174987,"first_token_ms":8,"duration_ms":9,"message_id":"d8a770b0070b7bce833d16a1ca604e4f"},{"purpose":"answer","profile_id":"b9bf49554d35baf7c3767d3edb198259","model":"spare","usage":{"input_tokens":267,"output_tokens":1,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000271,"estimated":true},"started_at":1798559938.1768177,"first_token_ms":9,"duration_ms":10,"message_id":"287f69f452d922961de9b7b6618e0e55"}]', '[]', '{"sides":[{"profile_id":"5e62d7e9db0d4890817c42779d3a5405","name":"Scripted","model":"scripted","message_id":"d8a770b0070b7bce833d16a1ca604e4f","error":null},{"profile_id":"b9bf49554d35baf7c3767d3edb198259","name":"Spare","model":"spare","message_id":"287f69f452d922961de9b7b6618e0e55","error":null}],"vote":"second"}', NULL, NULL, 8, 1798559938.1669388, 1798559938.186898, 'host 15673 24f730b744f7f27c0ecccf10f013ec96', 1798559948.1874468, false, NULL, NULL);
INSERT INTO public.turns VALUES ('7baf283c22c1e92ba1b4b81b8231a36d', 'analyst', '9bcfc06b022e02d21bd789ec512d3c9c', '9c7315fdd36f1c90abc91650a621284b', NULL, 'failed', '{"kind":"auth","message":"model.invalid wants an API key (HTTP 401): \u201cBad key\u201d. Edit the profile and add one."}', 'stop', '[{"purpose":"answer","profile_id":"b9bf49554d35baf7c3767d3edb198259","model":"spare","usage":{"input_tokens":430,"output_tokens":6,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000454,"estimated":true},"started_at":1798559938.2436175,"first_token_ms":null,"duration_ms":5,"message_id":"57f63ea00ebd1f2eda4aeab844914fdc"}]', '[]', NULL, NULL, NULL, 7, 1798559938.2247264, 1798559938.3003983, 'host 15673 24f730b744f7f27c0ecccf10f013ec96', 1798559948.301166, false, NULL, 'b9bf49554d35baf7c3767d3edb198259');
INSERT INTO public.turns VALUES ('d17225ac2a33a3e29a15dc8159083d87', 'analyst', '9bcfc06b022e02d21bd789ec512d3c9c', '9c7315fdd36f1c90abc91650a621284b', NULL, 'completed', NULL, 'stop', '[{"purpose":"answer","profile_id":"b9bf49554d35baf7c3767d3edb198259","model":"spare","usage":{"input_tokens":501,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000517,"estimated":true},"started_at":1798559938.3422835,"first_token_ms":4,"duration_ms":5,"message_id":"1110520496a2b84da4d4aa8f2f0bd962"}]', '[]', NULL, NULL, NULL, 4, 1798559938.3155878, 1798559938.3479843, 'host 15673 24f730b744f7f27c0ecccf10f013ec96', 1798559948.3485866, false, NULL, 'b9bf49554d35baf7c3767d3edb198259');
INSERT INTO public.turns VALUES ('d2a7a88d016063b43c05c09f83c36bc1', 'analyst', '9bcfc06b022e02d21bd789ec512d3c9c', '40fadcb5968b535b8e2ad8d5b211b5bf', NULL, 'failed', '{"kind":"auth","message":"model.invalid did not accept the API key (HTTP 401): \u201cBad key\u201d. Edit the profile and check its key."}', NULL, '[]', '[]', NULL, NULL, NULL, 2, 1798559938.3701718, 1798559938.3944576, 'host 15673 24f730b744f7f27c0ecccf10f013ec96', 1798559948.3951173, false, NULL, NULL);
INSERT INTO public.turns VALUES ('87f551f5c870cf4086676f735eea04b1', 'analyst', '9bcfc06b022e02d21bd789ec512d3c9c', '923e352cadc63676bb3d5e008533c1c9', NULL, 'stopped', NULL, 'cut_off', '[{"purpose":"answer","profile_id":"5e62d7e9db0d4890817c42779d3a5405","model":"scripted","usage":{"input_tokens":533,"output_tokens":4,"cached_tokens":0,"cache_write_tokens":0,"cost":0.000549,"estimated":true},"started_at":1798559938.4414892,"first_token_ms":4,"duration_ms":9,"message_id":"2dc2ed5ac86f01af85885e17582abefa"}]', '[]', NULL, NULL, NULL, 4, 1798559938.4174118, 1798559938.4504812, 'host 15673 24f730b744f7f27c0ecccf10f013ec96', 1798559948.4511628, false, NULL, NULL);
INSERT INTO public.votes VALUES ('f8c33cc4fb31a391147f0913b2c67344', 'analyst', 'scripted', 'spare', 'second');
INSERT INTO public.votes VALUES ('095b40fa9d00a4f793b5c6c627e11af6', 'analyst', 'scripted', 'spare', 'second');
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
