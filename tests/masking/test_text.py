"""The rule on texts: what it hides, what it leaves, and what it puts back."""

import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jupyter_hosted_chat.masking.names import HIDDEN
from jupyter_hosted_chat.masking.text import all_masked, masked, occurring, restored

# Made of pieces, so that no scanner takes this file for a leak.
RANDOM = "Zq7Lm2Xw9Rt4Vb8Nc3Hd6Kf1Pj5Sg0Ya2Ue4"
SHAPED = [
    *(start + RANDOM for start in ["sk-", "sk-proj-", "sk-ant-api03-", "sk_live_", "ghp_", "github_pat_", "hf_"]),
    *(start + RANDOM for start in ["glpat-", "xoxb-", "AIza", "gsk_", "ya29."]),
    "AKIA" + RANDOM.upper()[:16],
    f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{RANDOM}",
]
LABELLED = r"""
OPENAI_KEY = "§"
db_pass = '§'
pwd <- "§"
apiKey: '§',
self.client_secret: str = b"§"
os.environ["HF_TOKEN"] = "§"
os.environ.setdefault("API_KEY", "§")
os.getenv("DB_PASS", "§")
spark.conf.set("fs.s3a.secret.key", "§")
Sys.setenv(GITHUB_TOKEN = "§")
connect(host="db", password="§", port=5432)
print("password='§'")
password = '''§'''
if password == "§":
requests.get(url, auth=("ann", "§"))
HTTPBasicAuth("ann", "§")
smtp.login(user, "§")
api_keys = ["§", "§"]
{"host": "db", "access_token": "§"}
TOKEN = "§"
{'X-Api-Key': '§', 'Accept': 'text/csv'}
"{\"password\": \"§\"}"
[{"name": "DB_PASSWORD", "value": "§"}]
[('password', '§')]
host=db password=§ dbname=sales
'host=db user=ann password=§'
host=db password='§' dbname=sales
Server=db;Uid=ann;Pwd=§;Encrypt=yes
AccountName=ann;AccountKey=§;EndpointSuffix=core
OperationalError: cannot connect (user=ann password=§ host=db)
postgresql://ann:§@db:5432/sales
redis://:§@cache
https://api.example/v1?api_key=§&q=rain
https://api.example/v1?q=rain&key=§
http://localhost:8888/lab?token=§
DB_PASSWORD=§
export AWS_SECRET_ACCESS_KEY=§
!PGPASSWORD=§ psql
%env OPENAI_API_KEY=§
%env OPENAI_API_KEY §
'HOST=db\nPASSWORD=§\nPORT=1'
write('HOST=db\nPASSWORD=§', path)
aws_secret_access_key = §
  password: §
  password: § # the live one
spring.datasource.password=§
Authorization: Bearer §
Authorization: Token §
x-api-key: §
Incorrect API key: §
!curl -u ann:§ https://api.example
!tool --password § --verbose
!tool --token=§
machine db login ann password §
<password>§</password>
jdbc:oracle:thin:ann/§@db
ann:§@tcp(db:3306)/sales
run(["mysql", "--password", "§", "sales"])
CREATE USER ann WITH PASSWORD '§'
CREATE USER ann IDENTIFIED BY '§'
CREATE SECRET (TYPE s3, SECRET '§')
Password: §
"""
ORDINARY = r"""
key = "customer_id"
key = "d41d8cd98f00b204e9800998ecf8427e"
rows.sort(key=lambda row: row["amount"])
sort_key = "2024-05-06T10"
primary_key="order_id"
cache_key = "9f86d081884c7d659a2feaa0c55ad015"
LABEL_KEY = "label"
obs_key = "leiden_0_5"
max_tokens = 100000
{"prompt_tokens": 123456, "tokens": ["The", "cat"]}
tokenizer = "bert-base-uncased"
token = "cat"
{"token": "internationalization", "text_key": "page_content"}
The password is incorrect, and the token was refreshed.
TOKEN=tokens[0]
class Auth:
    '''Signs.'''
def renew(self, token: OAuthToken) -> None:
eos_token='</s>', pad_token="<|endoftext|>"
for token in doc: print(token, token.pos_)
passenger = "Braund, Mr. Owen Harris"
PassengerId,Survived,Pclass
passed = "2024-05-06"
first_pass = "coarse"
bypass = "cache"
author = "Jane Austen"
secretary = "Ann Smith"
commit 2d4f5ec7b15638e6afde7326b3351dc6639a4caa
id = "123e4567-e89b-12d3-a456-426614174000"
api_key=os.environ["X"]
OpenAI(api_key=os.environ["OPENAI_API_KEY"], timeout=5)
OpenAI(api_key=os.getenv("OPENAI_API_KEY"))
api_key = os.environ.get("OPENAI_API_KEY", "")
api_key <- Sys.getenv("OPENAI_API_KEY")
password = getpass.getpass("Password: ")
password = input("Your password: ") or ask("again")
connect(host=host, password=password, user=user)
connect(password=pw)
connect(token=args.token)
self.password = password
token = response.json()["access_token"]
token = prefix + rest
{"password": pw, "token": self.token}
def connect(password: str, token: Optional[str] = None, api_key=None):
    password: The user's password.
    api_key : str
print("token:", token, "done")
dsn = f"postgresql://{user}:{password}@{host}/sales"
line = "password=" + pw + " host=db"
headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
headers = {"Authorization": "Bearer " + token}
headers = ["name", "address1"]
df[["user", "password", "email"]]
DB_PASSWORD=${DB_PASSWORD}
api_key_env = "OPENAI_API_KEY"
password_file = "/run/secrets/db"
token_url = "https://login.example/oauth2/token"
GOOGLE_APPLICATION_CREDENTIALS=/home/ann/service.json
PWD=/home/ann/work
min_password_length = 12
password    object
KeyError: 'OPENAI_API_KEY'
SyntaxError: invalid token: expected a name
Invalid password: please try again
Basic statistics and Bearer tokens, in Basic Auth
pip install sk-learn-extra-things task-specific-fine-tuning
http://localhost:8888/user/ann@example.org/lab
git@github.com:ann/sales.git
PRIMARY KEY (id), key=value
Password: reset link never came
Authorization: waiting for the manager
Pass: complete to Smith for 12 yards
Victoria's Secret: 20% off
{"token": ["economy", "president"], "pass": ["passed", "failed"]}
{"prior_authorization": "approved", "authorization_amount": "1,200", "password_set": "2024-05-01"}
code = 'def f(password: Optional[str] = None):\n    pass'
mail = 'Hello\nAuthorization: waiting for the manager'
predicted_token = "London"
issue_key = "PROJ-1234"
api_key: NoneType
parser.add_argument("--password", "-p")
"""


@pytest.mark.parametrize("secret", ["hunter2Xy", "swordfish", "dummy-value-123", RANDOM])
def test_what_is_named_as_a_secret_is_hidden_and_the_rest_stays(secret):
    found = {line: masked(line.replace("§", secret)).replace(HIDDEN, "§") for line in LABELLED.splitlines()}
    assert {line: text for line, text in found.items() if line != text} == {}


@pytest.mark.parametrize("around", ["{}", "Incorrect: {}.", "x = '{}'", r"'a\n{}'", "." * 49_990 + " {}"])
def test_a_key_is_known_by_its_shape(around):
    assert [key for key in SHAPED if masked(around.format(key)) != around.format(HIDDEN)] == []


@pytest.mark.parametrize(
    "text",
    [
        f"-----BEGIN RSA PRIVATE KEY-----\n{RANDOM}\n{RANDOM}==\n-----END RSA PRIVATE KEY-----",
        repr(f"-----BEGIN PRIVATE KEY-----\n{RANDOM}\n-----END PRIVATE KEY-----\n"),
        f"-----BEGIN OPENSSH PRIVATE KEY-----\n{RANDOM}\n{RANDOM[:20]}",
        f"private_key: |\n  {RANDOM}\n  {RANDOM[::-1]}\nhost: db",
        f"- name: DB_PASSWORD\n  value: {RANDOM}",
        f"sent Bearer {RANDOM} and Basic {RANDOM}",
        f'{{"token": "{RANDOM}"}}',
        f"Cookie: theme=dark; session={RANDOM}",
        f"PASSWORD=pa({RANDOM})x",
        f"Uid=ann;Password=my {RANDOM};Encrypt=yes",
        f"password:\n  {RANDOM}\nhost: db",
        f"password = (\n  'first'\n  '{RANDOM}'\n)",
        f'$password\n[1] "{RANDOM}"',
        f"The password is {RANDOM}.",
        f"WEATHER_KEY={RANDOM}",
        f"PASSWORD=a#b$c&{RANDOM}",
        f"password: two words {RANDOM}",
        f"mysql://ann:p@{RANDOM}@db/sales",
        f"mysql://ann:p@ss/{RANDOM}@db/sales",
        f'{{"username": "ann", "key": "{RANDOM}"}}',
        f"key = '{RANDOM}'",
        f'user,password,city\nann,x1,Bern\n"Bo, Jr",{RANDOM},Rome',
        f"name,value\nhost,db\napi_key,{RANDOM}",
        f"| user | password |\n|---|---|\n| ann | {RANDOM} |",
        str(pd.DataFrame({"user": ["ann", "bo"], "api_key": ["x", RANDOM], "age": [1, 2]})),
        str(pl.DataFrame({"user": ["ann"], "api_key": [RANDOM]})),
        str(pd.Series({"host": "db", "password": RANDOM})),
    ],
)
def test_blocks_and_tables_are_hidden(text):
    assert RANDOM[:8] not in masked(text)
    assert masked(masked(text)) == masked(text)


def test_ordinary_work_stays_as_it_is():
    assert [masked(line) for line in ORDINARY.splitlines() if masked(line) != line] == []
    assert masked(ORDINARY) == ORDINARY
    table = pd.DataFrame({"token": ["The", "cat"], "pass": ["yes", "no"], "key": [RANDOM, "b"]})
    assert [masked(text) for text in (str(table), table.to_csv())] == [str(table), table.to_csv()]


def test_a_value_is_hidden_wherever_else_it_appears():
    source, trace = all_masked(["db_pass = 'p@ss w0rd'", "Refused p@ss w0rd, at /login/p%40ss%20w0rd"])
    assert (source, trace) == (f"db_pass = '{HIDDEN}'", f"Refused {HIDDEN}, at /login/{HIDDEN}")
    assert masked("swordfish, swordfishes", ["swordfish"]) == f"{HIDDEN}, swordfishes"
    assert masked("train, test = postgres", ["test", "postgres"]) == "train, test = postgres"
    printed = f"starts with {RANDOM[:20]}..."
    assert masked(printed, occurring(printed, [RANDOM, "absent-1"])) == f"starts with {HIDDEN}..."
    assert masked(printed, [RANDOM]) == printed  # or a key of the server could be guessed letter by letter


CELL = "user_pass = 'first-1'\nadmin_pass = 'second-2'\nprint(totl)"


@pytest.mark.parametrize(
    ("original", "edited", "expected"),
    [
        (CELL, "user_pass = '§'\nadmin_pass = '§'\nprint(total)", CELL.replace("totl", "total")),
        (CELL, 'admin_pass="§"\nif x:\n  user_pass = "§"', 'admin_pass="second-2"\nif x:\n  user_pass = "first-1"'),
        (CELL, "login(admin_pass='§')", "login(admin_pass='second-2')"),
        (CELL, "a = '§'\nb = '§'", None),
        (
            "pwd = 'first-1'\npwd = 'second-2'",
            "# Both\npwd = '§'\npwd = '§'",
            "# Both\npwd = 'first-1'\npwd = 'second-2'",
        ),
        ("pwd = 'first-1'\npwd = 'second-2'", "pwd = '§'", None),
        ("pwd = 'first-1'", "PASSWORD = '§'", "PASSWORD = 'first-1'"),
        ("x = 1", "pwd = '§'", None),
        (f"mask = '{HIDDEN}'", "mask = '§'  # kept", f"mask = '{HIDDEN}'  # kept"),
    ],
)
def test_an_edit_gets_its_secrets_back_unless_their_places_are_in_doubt(original, edited, expected):
    assert restored(edited.replace("§", HIDDEN), original) == expected


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"=:'\" \n,|\\(@é", "password", "token", "://", "x1y2z3w4", "sk-" + RANDOM])))
def test_an_unchanged_cell_comes_back_as_it_was(pieces):
    text = "".join(pieces)
    assert restored(masked(text), text) == text


@pytest.mark.parametrize("piece", ["pass:", "token='", "key,", "://a:", "eyJabcdefgh-", "a", "pwd=[''", "a,pwd\n"])
def test_a_text_that_invites_backtracking_is_got_through(piece):
    """At this size, a quadratic search would outlast the test's time limit."""
    assert masked(piece * (200_000 // len(piece)) + f"\n\nsk-{RANDOM}").endswith(HIDDEN)
