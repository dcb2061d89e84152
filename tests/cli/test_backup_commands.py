def test_while_the_app_runs_backup_works_and_restore_refuses(run, start_app, tmp_path):
    app, file = start_app(), tmp_path / "all.zip"
    (app.folder / "lessons").mkdir()
    (lesson := app.folder / "lessons" / "mine.toml").write_text('title = "Mine"\nchords = ["C"]')
    assert run("backup", file, "--data-dir", app.folder).status == 0
    lesson.unlink()
    assert run("restore", file, "--data-dir", app.folder).refused("Woodshed is running")
    assert not lesson.exists()

    app.stop()
    outcome = run("--data-dir", app.folder, "restore", file)
    (kept,) = (app.folder / "replaced").iterdir()
    assert "lessons: 1" in outcome.out and str(kept) in outcome.out
    assert lesson.exists()
