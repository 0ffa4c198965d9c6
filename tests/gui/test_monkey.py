from monkey import Monkey


def test_random_actions_leave_no_crash_and_no_stale_result_and_are_all_undone(app, tmp_path, caplog):
    Monkey(app.window, tmp_path, 0).run(500)
    assert not caplog.records
