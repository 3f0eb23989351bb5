from pathlib import Path


def test_the_demo_finds_the_faults_and_keeps_what_the_user_edited(qelens):
    glossary = Path("qelens-demo/glossary.csv")
    glossary.parent.mkdir()
    glossary.write_text("zh,en\n天线,aerial\n", encoding="utf-8")
    result = qelens("demo")
    assert result.returncode == 0
    for fault in "[[{day}]]", "[[5,000]]", "“azimuth”", "上行: 1 of 1, expected uplink", "“aerial”":
        assert fault in result.stdout
    report = Path(result.stdout.rpartition("browser: ")[2].strip())
    assert "router" in report.read_text(encoding="utf-8")
