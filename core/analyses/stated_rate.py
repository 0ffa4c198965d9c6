"""Each learner against a stated error rate."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..errors import Answer, Doubt, InputError
from ..report.blocks import Notice
from ..stats.error_rate import binomial_test, excess_over
from ..stats.ttests import corrected_t
from ..text import _
from .judging import judge
from .result import Result

_WITHOUT = Answer(_("Drop the stated error rate"), {"error_rate": None})


def error_rates(result: Result) -> Floats:
    """Row × learner, as fractions, from accuracies or errors in either unit."""
    if result.design == "labels":
        return result.summary["error"][None]
    values = result.values / (100 if np.nanmax(result.values) > 1 else 1)
    if np.nanmin(values) < 0 or np.nanmax(values) > 1:
        raise Doubt(_("These scores are not error rates or accuracies."), "--metric NAME", [_WITHOUT])
    return 1 - values if result.sample.higher_is_better else values


def cases_tested(result: Result) -> int | None:
    return result.n if result.design == "labels" else result.sample.options.test_size


def against_stated_rate(result: Result) -> Result:
    options = result.sample.options
    assert options.error_rate
    if result.design == "scores" or (result.design == "datasets" and result.n > 1):
        question = _("A stated error rate can be tested on one dataset: on its folds, its labels, or one error rate.")
        raise Doubt(question, "--rows folds", [_WITHOUT])
    rates, rate, notices = error_rates(result), options.error_rate, list(result.notices)
    each = np.arange(len(result.learners))[:, None]
    if len(rates) == 1:
        if not (cases := cases_tested(result)):
            raise Doubt(_("On how many test cases was this measured?"), "--test-size M", [_WITHOUT], ["test_size"])
        errors = np.rint(rates[0] * cases).astype(int)
        if np.abs(errors / cases - rates[0]).max() > 1e-9:
            notices.append(
                Notice(_("The errors were rounded to a whole number of the {n} cases.", n=cases), warns=False)
            )
        tests = [judge("binomial", binomial_test(errors, cases, rate), options.alpha, each)]
    else:
        if np.isnan(rates).any():
            raise InputError(_("Against a stated error rate, every learner needs a score for every seed."))
        book = corrected_t(excess_over(rates[: result.first_repeat], rate), 0)
        tests = [judge("one_sample_t", book, options.alpha, each)]
        if result.splits:
            corrected = corrected_t(excess_over(rates, rate), result.splits.test_ratio)
            tests.insert(options.textbook, judge("corrected_t", corrected, options.alpha, each))
            if len(each) == 1 and tests[0].significant[0] != tests[1].significant[0]:
                text = _(
                    "The recommended test and the book's disagree. The book's t ignores that training sets overlap."
                )
                notices.append(Notice(text, warns=False))
    tests[0] = replace(tests[0], decides=len(each) == 1)
    summary = {**result.summary, "error": rates.mean(0)}
    return replace(result, tests=[*result.tests, *tests], summary=summary, notices=notices)
