"""What a metric's name says about it."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(4096)
def words_of(name: str) -> str:
    """Lower-case words, one space apart: "testAUC_mean" → "test auc mean"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def _any_of(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9])(?:{english})(?![a-z0-9])|{chinese}")


_ACCURACY = _any_of("acc|accuracy|accuracies|percent correct", "准确率|准确度|正确率|精度")
_HIGHER = _any_of(
    "auc|auroc|auprc|aupr|area under|f1|f measure|f score|fscore|precision|recall|sensitivity|specificity|sens|spec|"
    "kappa|mcc|matthews|r2|r squared|rsquared|rsq|bleu|rouge|ndcg|mrr|iou|miou|dice|psnr|ssim|concordance|c index|"
    "cindex|harrell c|uno c|bacc|reward|rocauc|f1score|g ?mean|nmi|ari|silhouette|hit rate|success rate|"
    "explained variance|true positive rate|true negative rate|tpr|jaccard|roc",
    "查准率|查全率|召回率|精确率|精准率|识别率|成功率|灵敏度|特异度|决定系数",
)
_COST = _any_of(
    "time|times|runtime|duration|seconds|secs|latency|memory|ram|cost|flops|model size|energy",
    "时间|耗时|用时|时长|延迟|内存|开销|代价",
)
_LOWER = _any_of(
    "err|error|errors|loss|logloss|intlogloss|rmse|rmsle|mse|mae|mape|smape|mase|rank|ranks|ranking|brier|"
    "incorrect|mmce|ce|misclassification|perplexity|wer|cer|deviance|cross entropy|nll|regret|fpr|fnr|"
    "false positive rate|false negative rate",
    "错误率|误差|损失|序值|排名|名次|错分率|误分类率|误判率|困惑度",
)
_GENERIC = _any_of("score|scores|value|result|performance|estimate", "得分|分数|成绩|数值|结果|性能")


@lru_cache(4096)
def higher_is_better(name: str) -> bool | None:
    """None when the name does not say, or says both."""
    words = words_of(name)
    up = "↑" in name or re.search("higher is better|越[大高]越好", words)
    down = "↓" in name or re.search("lower is better|越[小低]越好", words)
    if up or down:
        return None if up and down else bool(up)
    higher = bool(_ACCURACY.search(words) or _HIGHER.search(words))
    lower = bool(_LOWER.search(words) or _COST.search(words))
    if re.search(r"\bneg(ative)?\b", words) and not higher and "rate" not in words:
        return True if (lower or "neg_" in name) and "likelihood" not in words else None
    if higher == lower or re.search(r"\b(drop|gap|reduction|saved|decrease|increase)\b|^1 ", words):
        return None
    return higher


def is_cost(name: str) -> bool:
    return bool(_COST.search(words_of(name)))


def is_metric(name: str) -> bool:
    return higher_is_better(name) is not None or bool(_GENERIC.search(words_of(name)))


def obvious_metric(names: tuple[str, ...]) -> str | None:
    """The one metric that people would compare by, if there is only one."""
    quality = [name for name in names if not is_cost(name)]
    held_out = [name for name in quality if not re.search(r"\btrain|训练", words_of(name))]
    known = [name for name in held_out if is_metric(name)]
    accuracy = [name for name in known if _ACCURACY.search(words_of(name))]
    return next((group[0] for group in (names, quality, held_out, known, accuracy) if len(group) == 1), None)


def metric_called(wanted: str, names: tuple[str, ...]) -> str | None:
    """The metric with this name, or else the only one whose name holds it."""
    words = f" {words_of(wanted)} "
    padded = {name: f" {words_of(name)} " for name in names}
    groups = (
        [name for name in names if name == wanted],
        [name for name in names if padded[name] == words],
        [name for name in names if words in (f" test{padded[name]}", f" mean{padded[name]}")],
        [name for name in names if words in padded[name]],
    )
    return next((group[0] for group in groups if len(group) == 1), None)


def direction_in_title(title: str) -> bool | None:
    """Titles use words such as "time" and "ranking" for other things, so they must be more definite."""
    direction = higher_is_better(title)
    definite = re.search(
        r"error rates?|(?:test|classification|squared|absolute) errors?|\b(rmse|mse|mae)\b|错误率|误差|lower is better",
        words_of(title),
    )
    return direction if direction or definite else None
