"""Reading aloud and dictation: on the device where that can be, and elsewhere only by agreement."""

import pytest
from playwright.sync_api import expect

# Headless Chromium has neither voices nor a microphone. As in a real browser, the voices come after the first look.
SPEECH = """([voices, status]) => {
  window.used = [];
  let listed = [];
  speechSynthesis.getVoices = () => (setTimeout(() => (listed = voices), 100), listed);
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.speak = utterance => { used.push([utterance.text, utterance.voice?.name]); utterance.onend(); };
  window.SpeechRecognition = class {
    static available = status && (async ({processLocally}) => (processLocally ? status : 'available'));
    static install = async () => true;
    start() {
      used.push(this.processLocally);
      this.onresult({resultIndex: 0, results: [[{transcript: 'said aloud'}]]});
    }
    stop() { this.onend(); }
  };
}"""
REMOTE = {"name": "Cloud", "lang": "en-US", "localService": False, "default": True}
LOCAL = [{"name": name, "lang": lang, "localService": True} for name, lang in (("Anna", "de-DE"), ("Tom", "en-GB"))]


def used(lab, count):
    lab.page.wait_for_function("count => used.length === count", arg=count)
    return lab.page.evaluate("used")


@pytest.mark.parametrize("status", ["available", "downloadable"])
def test_what_is_on_the_device_is_used_unasked(lab, model, status):
    model.will("It is **bold**.\n\n```\nnot_spoken()\n```")
    lab.ask("Hi")
    lab.page.evaluate(SPEECH, [[REMOTE, *LOCAL], status])
    lab.button("Read aloud").click()
    used(lab, 1)
    lab.input.fill("Typed and")
    lab.button("Dictate").click()
    expect(lab.input).to_have_value("Typed and said aloud")
    lab.button("Dictate").click()
    assert (used(lab, 2), len(model.requests)) == ([["It is bold.", "Tom"], True], 1)


@pytest.mark.parametrize(("button", "status"), [("Read aloud", None), ("Dictate", None), ("Dictate", "unavailable")])
def test_a_remote_service_is_asked_for_once_until_that_is_taken_back(lab, button, status):
    lab.ask("Hi")
    lab.page.evaluate(SPEECH, [[REMOTE], status])
    lab.button(button).click()
    lab.button("Allow").click()
    used(lab, 1)
    for _ in range(2 if button == "Dictate" else 1):
        lab.button(button).click()
    used(lab, 2)
    if button == "Dictate":
        lab.button(button).click()
    lab.menu("Chat menu", "Keep speech on this device")
    lab.button(button).click()
    lab.button("Cancel").click()
    expect(lab.button(button)).to_have_attribute("aria-pressed", "false")
    assert len(lab.page.evaluate("used")) == 2


def test_the_browsers_own_recogniser_and_none_at_all(lab):
    """The headless shell dies when it is asked what it has on the device."""
    lab.reload()
    lab.button("Dictate").click()
    lab.button("Cancel").click()
    lab.page.evaluate("window.SpeechRecognition = window.webkitSpeechRecognition = undefined")
    lab.button("Dictate").click()
    expect(lab.panel).to_contain_text("This browser cannot take dictation.")
