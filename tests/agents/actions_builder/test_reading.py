from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from agents import files
from agents.documents import AgentFileError
from agents.models import Agent
from tests.agents.actions_builder.projects import (
    MAIN,
    TEA_SHOP,
    greeting,
    playing,
    prompt,
    read,
    says,
    write,
)


def noted(file, *words):
    return any(all(word in note for word in words) for note in file.notes)


def opening(file):
    return file.design.handlers[0].say


def scene(**fields):
    return {MAIN: "transitionToScene: One", "custom/scenes/One.yaml": fields}


class TestScenes:
    def test_a_project_plays_to_its_end(self, tmp_path):
        play = playing(read(tmp_path, TEA_SHOP))
        assert (play.open(), play.suggestions) == ("Welcome! Which tea?", ["Green"])
        assert play("coffee") == "Green or black?"
        assert play("sencha please") == "How many cups?"
        assert play("two") == "2 of green."
        assert play.outcome.is_over

    def test_the_other_spelling_of_the_end(self, tmp_path):
        play = playing(read(tmp_path, TEA_SHOP))
        play.open(), play("cancel")
        assert play.outcome.is_over

    def test_a_main_intent_with_no_scene_does_not_fall_into_free_chat(self, tmp_path):
        play = playing(read(tmp_path, greeting("Hello.")))
        assert play.open() == "Hello."
        assert play("What is this?") == "Sorry, I did not understand that."

    def test_odd_names_are_changed_wherever_they_are_used(self, tmp_path):
        file = read(
            tmp_path,
            {
                MAIN: "transitionToScene: 1st scene",
                "custom/scenes/1st scene.yaml": {
                    "intentEvents": [{"intent": "pick-one", "transitionToScene": "a-b"}]
                },
                "custom/scenes/a-b.yaml": {
                    "slots": [{"name": "my-size", "type": {"name": "number"}, "required": True}],
                    "onEnter": says("Right."),
                },
                "custom/scenes/a_b.yaml": {"onEnter": says("Wrong.")},
                "custom/intents/pick-one.yaml": {
                    "trainingPhrases": ["give me ($my-size 'big' auto=true)"],
                    "parameters": [{"name": "my-size", "type": {"name": "number"}}],
                },
                "custom/types/number.yaml": "synonym: {entities: {1: {synonyms: [big, true, 7]}}}",
            },
        )
        play = playing(file)
        play.open()
        assert play("give me big") == "Right."
        assert noted(file, "scene a-b", "a_b_2")
        assert file.design.types[0].entries[0].synonyms == ("big", "true", "7")

    @pytest.mark.parametrize("content", ["", "# nothing\n", "{}"])
    def test_empty_files(self, tmp_path, content):
        kinds = ["scenes", "intents", "types", "prompts", "global", "entitySets"]
        empty = [f"custom/{kind}/One.yaml" for kind in kinds]
        empty += ["settings/settings.yaml", "resources/strings/One.yaml", "webhooks/One.yaml"]
        file = read(tmp_path, dict.fromkeys(empty, content) | greeting("Hello."))
        assert playing(file).open() == "Hello."

    def test_what_leads_nowhere_is_listed_and_the_rest_works(self, tmp_path):
        file = read(
            tmp_path,
            scene(
                onEnter={"staticPromptName": "lost", "webhookHandler": "hook"},
                conditionalEvents=[
                    {"condition": "canvas.state.x == 1"},
                    {"condition": "1 +"},
                    {"condition": '$session.params.x != "$a"', "handler": says("Kept.")},
                ],
                intentEvents=[
                    {"intent": "absent"},
                    {"intent": "actions.intent.MEDIA_STATUS_PAUSED"},
                    {"intent": "actions.intent.CANCEL", "transitionToScene": "Nowhere"},
                ],
                novelty=True,
            ),
        )
        assert playing(file).open() == "Kept."
        assert file.design.scenes[0].conditions[0].when == 'session.params.x != "$a"'
        for word in ("lost", "canvas", "1 +", "absent", "MEDIA_STATUS", "Nowhere", "novelty"):
            assert noted(file, "custom/scenes/One.yaml", word)

    def test_a_slot_that_only_the_assistant_could_fill_counts_as_refused(self, tmp_path):
        slot = {"name": "at", "type": {"name": "actions.type.Permission"}, "required": True}
        done = {"condition": 'scene.slots.status == "FINAL"', "handler": says("No location.")}
        file = read(tmp_path, scene(slots=[slot | {"config": "words"}], conditionalEvents=[done]))
        assert playing(file).open() == "No location."
        assert noted(file, "actions.type.Permission")

    def test_a_system_scene_asks_afresh_on_each_visit(self, tmp_path):
        slot = {
            "name": "agreed",
            "type": {"name": "actions.type.DailyUpdates"},
            "required": True,
            "commitBehavior": {"writeSessionParam": "agreed"},
            "config": {"intent": {"intentName": "menu"}},
        }
        others = {
            "custom/intents/menu.yaml": "trainingPhrases: [menu]",
            "actions/actions.yaml": "custom: {menu: {engagement: {title: the menu}}}",
        }
        [made] = read(tmp_path, scene(slots=[slot]) | others).design.scenes
        assert (made.slots[0].type, made.slots[0].sends) == ("daily_updates", "menu")
        assert made.slots[0].ask.say[0].text == "The menu:"
        assert made.on_enter.updates[0].variable == "session.params.agreed"


class TestTypes:
    def test_patterns_free_text_and_entity_sets(self, tmp_path):
        sets = {"entitySetReferences": [{"entitySet": "hot"}, {"entitySet": "cold"}]}
        file = read(
            tmp_path,
            {
                "custom/types/code.yaml": {
                    "regularExpression": {"entities": {"a": {"regularExpressions": [r"A\d", "("]}}}
                },
                "custom/types/any.yaml": "freeText: {}\nexclusions: [no]",
                "custom/entitySets/hot.yaml": "entities: [{id: tea}]",
                "custom/entitySets/cold.yaml": "entities: [{id: juice}]",
                "custom/intents/drink.yaml": {
                    "parameters": [{"name": "drink", "entitySetReferences": sets}],
                    "trainingPhrases": ["bring me ($drink 'tea')"],
                },
                "custom/global/drink.yaml": {"handler": says("$intent.params.drink.resolved.")},
            }
            | greeting("Hello."),
        )
        types = {kind.name: kind for kind in file.design.types}
        assert types["code"].patterns == (r"A\d",)
        assert noted(file, "the pattern (")
        assert (types["any"].kind, types["any"].exclusions) == ("text", ("no",))
        play = playing(file)
        play.open()
        assert play("bring me juice") == "juice."


class TestPrompts:
    def test_locales(self, tmp_path):
        file = read(
            tmp_path,
            {
                "settings/settings.yaml": "defaultLocale: en",
                MAIN: "handler: {staticPromptName: hello}",
                "custom/prompts/hello.yaml": {"candidates": [prompt("$resources.strings.a.hi")]},
                "custom/prompts/es/hello.yaml": {"candidates": [prompt("Hola")]},
                "resources/strings/en-GB/a.yaml": "hi: Good day",
                "resources/strings/en/a.yaml": "hi: Hello",
                "resources/strings/vi-VN/a.yaml": "hi: Xin chào",
                "custom/intents/help.yaml": "trainingPhrases: [help]",
                "custom/intents/vi/help.yaml": "trainingPhrases: [giúp tôi]",
            },
        )
        assert playing(file).open() == "Hello"
        assert playing(file, language="vi").open() == "Xin chào"
        assert file.design.intents[0].phrases == ("help", "giúp tôi")
        assert file.design.language == ""
        assert noted(file, "locale es")

    def test_every_variant_and_string_is_a_wording(self, tmp_path):
        strings = {"resources/strings/a.yaml": "hi: [One, Two, Three]"}
        file = read(tmp_path, greeting("$resources.strings.a.hi.", "Four.") | strings)
        assert {each.text for each in opening(file)} == {"One.", "Two.", "Three.", "Four."}

    def test_candidates_become_channels(self, tmp_path):
        candidates = [
            prompt("Canvas.", needs=["INTERACTIVE_CANVAS"]),
            prompt("Rich.", needs=["RICH_RESPONSE"]),
            prompt("<speak>Plain <break time='1s'/>&amp; simple.</speak>"),
        ]
        file = read(tmp_path, {MAIN: {"handler": {"staticPrompt": {"candidates": candidates}}}})
        assert playing(file).open() == "Rich."
        assert playing(file, channel="text").open() == "Plain & simple."
        assert noted(file, "INTERACTIVE_CANVAS")

    def test_words_stay_words(self, tmp_path):
        file = read(tmp_path, greeting('Hi! *a* <place id="x"/> {{b}} $user.params.my_list[0].'))
        assert opening(file)[0].text == (
            'Hi! &#42;a&#42; &#60;place id="x"/> { {b}} $user.params.my_list.0.'
        )

    def test_a_card_and_its_image_host(self, tmp_path):
        card = {
            "title": "Tea",
            "image": {"url": "https://img.example/t.png", "alt": "A cup"},
            "button": {"name": "More", "open": {"url": "https://tea.example/"}},
        }
        file = read(tmp_path, greeting("Look.", content={"card": card}, canvas={"url": "x"}))
        assert opening(file)[0].content.split("\n\n") == [
            "**Tea**",
            "![A cup](https://img.example/t.png)",
            "[More](https://tea.example/)",
        ]
        assert file.design.allowlist == ("img.example",)
        assert noted(file, "canvas")

    def test_tapping_a_list_item_gives_its_key(self, tmp_path):
        items = {"list": {"items": [{"key": "ITEM_1", "title": "Oolong"}]}}
        slot = {"name": "item", "type": {"name": "item"}, "required": True}
        slot["promptSettings"] = {"initialPrompt": says("Pick.", content=items)}
        done = {"condition": 'scene.slots.params.item == "ITEM_1"', "handler": says("Good.")}
        kind = {"custom/types/item.yaml": "synonym: {entities: {ITEM_1: {}}}"}
        play = playing(read(tmp_path, scene(slots=[slot], conditionalEvents=[done]) | kind))
        play.open()
        assert play(play.suggestions[0]) == "Good."


class TestWebhooks:
    def test_no_credential_reaches_the_design_or_the_notes(self, tmp_path):
        endpoint = {
            "baseUrl": "https://me:s3cret@hook.example/run?code=s3cret",
            "httpHeaders": {"Authorization": "Bearer s3cret", "X-Shop": "s3cret"},
        }
        file = read(tmp_path, TEA_SHOP | {"webhooks/Fulfillment.yaml": {"httpsEndpoint": endpoint}})
        assert file.design.webhook_for("greet").url == "https://hook.example/run"
        assert "s3cret" not in f"{file.design.document()}{file.notes}"
        assert noted(file, "Authorization, X-Shop")


class TestFolders:
    def test_the_folder_above(self, tmp_path):
        file = read(tmp_path, TEA_SHOP)
        assert files.read_path(tmp_path / "shop") == files.read_path(tmp_path) == file
        assert (file.slug, file.design.name) == ("shop", "Tea shop")

    def test_no_project_or_several(self, tmp_path):
        with pytest.raises(AgentFileError, match="no Actions Builder project"):
            files.read_path(tmp_path)
        write(tmp_path / "a/sdk", TEA_SHOP), write(tmp_path / "b/sdk", TEA_SHOP)
        with pytest.raises(AgentFileError, match=r"(?s)several.*a/sdk.*b/sdk"):
            files.read_path(tmp_path)

    @pytest.mark.parametrize("content", ["slots: [", "slots: 3", "- a list", b"\xff\xfe\x00"])
    def test_a_broken_file_is_named(self, tmp_path, content):
        with pytest.raises(AgentFileError, match=r"^custom/scenes/Bad\.yaml: "):
            read(tmp_path, TEA_SHOP | {"custom/scenes/Bad.yaml": content})

    def test_a_link_out_of_the_project_is_not_followed(self, tmp_path):
        write(tmp_path, {"private.yaml": "trainingPhrases: [private]"})
        folder = write(tmp_path / "sdk", TEA_SHOP)
        (folder / "custom/intents/out.yaml").symlink_to(tmp_path / "private.yaml")
        file = files.read_path(folder)
        assert not file.design.intents
        assert noted(file, "out.yaml", "outside")


@pytest.mark.django_db
class TestCommand:
    def run(self, *arguments):
        call_command("import_agent", *arguments, stdout=(printed := StringIO()))
        return printed.getvalue()

    def test_it_publishes_and_lists_what_is_left_out(self, tmp_path):
        printed = self.run(write(tmp_path / "tea/sdk", TEA_SHOP), "--publish")
        assert "Not carried over:\n  webhooks/Fulfillment.yaml: its code." in printed
        assert Agent.objects.get(slug="tea").live_release

    def test_images_are_stored_once(self, tmp_path, settings):
        settings.MEDIA_ROOT = tmp_path / "uploads"
        Image.new("RGB", (4, 4)).save(picture := BytesIO(), "PNG")
        content = {"image": {"url": "$resources.images.cup", "alt": "A cup"}}
        project = greeting("Look.", content=content) | {
            "resources/images/cup.png": picture.getvalue()
        }
        folder = write(tmp_path / "tea/sdk", project)
        self.run(folder, "--publish")
        assert "live already" in self.run(folder, "--publish")
        [stored] = settings.MEDIA_ROOT.glob("agents/*")
        draft = Agent.objects.get(slug="tea").draft
        assert draft.handlers[0].say[0].content == f"![A cup](/media/agents/{stored.name})"

    def test_a_broken_project_imports_nothing(self, tmp_path):
        folder = write(tmp_path / "tea/sdk", TEA_SHOP | {"custom/types/tea.yaml": "synonym: ["})
        with pytest.raises(CommandError, match="Nothing was imported"):
            self.run(folder)
        assert not Agent.objects.filter(slug="tea").exists()
