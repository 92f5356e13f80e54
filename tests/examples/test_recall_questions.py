import tomllib

from support import PROJECT


def test_every_answer_stands_in_the_example_team():
    questions = tomllib.loads((PROJECT / "benchmarks" / "recall_questions.toml").read_text(encoding="utf-8"))[
        "questions"
    ]
    assert sum(question["paraphrased"] for question in questions) * 2 == len(questions) >= 48
    for question in questions:
        agent = PROJECT / "examples" / "team" / "agents" / question["agent"]
        for answer in question["answers"]:
            assert answer["phrase"] in (agent / answer["path"]).read_text(encoding="utf-8"), question["query"]
