"""The words that people put in tables, in English and Chinese."""

import re
import unicodedata
from collections.abc import Sequence

from ...data.metrics import words_of
from ..reading import Role


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})")


_NAMED = r"s?(?: ?(?:name|id|no|number|index|idx|num))?"
_ROLES: dict[Role, re.Pattern[str]] = {
    "dataset": _whole(
        rf"(?:data ?set|data|task|problem|benchmark|corpus|ds){_NAMED}|(?:数据集?|任务|问题)(?:名称?|编号)?"
    ),
    "learner": _whole(
        rf"(?:learner|classifier|model|algorithm|algo|alg|method|estimator|regressor|scheme|system|clf|config|"
        rf"configuration){_NAMED}|approach(?:es)?|(?:学习器|分类器|模型|学习算法|算法|方法)(?:名称?)?"
    ),
    "repeat": _whole(
        r"(?:repeat|repetition|rep|replicate|replication|trial|iteration|iter|round|(?:random )?seed|random state)"
        rf"{_NAMED}|runs?(?: no| number)?|重复(?:次数|序号|编号)?|轮次?|次数?|运行(?:次数)?|(?:随机数?)?种子"
    ),
    "fold": _whole(
        rf"(?:(?:cv |k ?)?fold|(?:cv )?split|resample|cv){_NAMED}|折(?:次|数|号|序号|编号)?|第几折|交叉验证折"
    ),
    "metric": _whole(r"(?:metric|measure)s?(?: name)?|(?:评价|性能)?(?:指标|度量)"),
    "truth": _whole(
        r"y ?true|y ?test|y|truth|ground ?truth|(?:true|actual|gold)(?: (?:label|class|y))?|label|target|class|outcome|"
        r"observed|obs|(?:真实|实际)(?:值|标签|标记|类别)?|真值|标签|标记|类别"
    ),
    "train_size": _whole(r"n ?train|train(?:ing)? size|number of training instances|训练集大小"),
    "test_size": _whole(r"n ?test|test size|number of testing instances|测试集大小"),
}
_SUMMARY = _whole(
    r"(?:(?:overall|grand|geo|geometric|arithmetic|total|no of|number of|num) )?"
    r"(?:(?:average|avg|ave|mean|median|friedman)(?: (?:ranks?|ranking|acc|accuracy|error|score|auc|f1|value|all|std|sd))*|"
    r"totals?|sum|overall|summary|std(?: ?dev)?|stddev|sd|standard deviation|variance|ranks?|ranking|wins?|losses|ties|best|"
    r"min|max|minimum|maximum|geomean|w t l|w d l|w l|wins? (?:ties?|draws?) loss(?:es)?|p ?values?)|"
    r"总?平均(?:值|数|序值|排名|秩|准确率|精度|错误率|误差)?|均值(?: 标准差)?|中位数|合计|总计|总和|汇总|标准差|方差|排名|"
    r"最[大小]值|胜 ?平 ?负"
)
_ASIDE = _whole(
    r"unnamed \d+|index|idx|id|no|nr|row|(?:sample|case|example|instance|row)(?: id)?|notes?|comments?|remarks?|date|"
    r"(?:n|num|no of|number of)? ?(?:instances|samples|examples|features|attributes|classes|rows|columns)|size|"
    r".+ (?:std|sd|stdev|stderr)|序号|编号|样本|备注|日期|(?:样本|特征|属性|类别)数量?|.+标准差"
)
_LEARNERS = re.compile(
    r"\b(?:svm|svc|svr|k ?nn\d*|\d ?nn|rf|random ?forest|forest|(?:decision )?tree|dt|cart|c4 5|j48|id3|nb|"
    r"(?:naive ?)?bayes|lda|qda|lr|log ?reg|logistic|linear|ridge|lasso|mlp|ann|cnn|rnn|lstm|gru|fcn|res ?net\d*|vgg\d*|"
    r"bert|transformer|xgb(?:oost)?|light ?gbm|cat ?boost|(?:ada ?)?boost(?:ing)?|gbm|gbdt|bagging|baseline|ours|proposed|"
    r"(?:clf|model|method|algorithm|algo|learner|classifier) ?\w{1,2})\b|决策树|森林|向量机|神经网络|贝叶斯|回归|近邻|算法|模型|方法"
)
_DATASETS = re.compile(
    r"\b(?:iris|wine|glass|adult|sonar|ionosphere|breast|diabetes|heart|vote|vehicle|letter|pendigits|usps|segment|"
    r"mnist|cifar ?\d*|image ?net|digits|abalone|yeast|ecoli|pima|spambase|mushroom|cora|pub ?med|australian|german|"
    r"(?:d|ds|data|data ?set|task) ?\d+)\b|数据集|鸢尾|葡萄酒|西瓜"
)
_REPEAT = re.compile(
    r"(?<![a-z])(?:repeat|repetition|rep|run|resample|trial|seed|r)[ _.#=-]?(\d+)|(\d+) ?[次轮]|(?:重复|种子) ?(\d+)"
)
_FOLD = re.compile(r"(?<![a-z])(?:fold|split|cv|f)[ _.#=-]?(\d+)|(\d+) ?折|折 ?(\d+)")
_CHINESE_NUMERALS = {numeral: str(n) for n, numeral in enumerate("一二三四五六七八九十", 1)}


def role_named(heading: str) -> Role | None:
    # In a corner such as "Dataset\Method" or "Dataset (accuracy)", the first word names the rows.
    words = words_of(re.split(r"[\\/(（]", heading)[0]).removeprefix("key ")
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(words)), None)


def names_seeds(heading: str) -> bool:
    return bool(re.search("seed|random state|种子", words_of(heading)))


def is_summary(label: str) -> bool:
    return bool(_SUMMARY.fullmatch(words_of(re.sub(r"\(.*?\)|（.*?）", "", label))))


def is_aside(heading: str) -> bool:
    """A column that stands beside the scores, such as a row number or a dataset's size."""
    return heading == "#" or bool(_ASIDE.fullmatch(words_of(heading)))


def share_like_learners(names: Sequence[str]) -> float:
    return sum(bool(_LEARNERS.search(words_of(name))) for name in names[:40]) / max(len(names[:40]), 1)


def share_like_datasets(names: Sequence[str]) -> float:
    return sum(bool(_DATASETS.search(words_of(name))) for name in names[:40]) / max(len(names[:40]), 1)


def split_named(label: str) -> tuple[str, str] | None:
    """Repeat and fold from labels such as Fold01.Rep2, r2f1, 第3折 or seed 7. One of them may be blank."""
    text = unicodedata.normalize("NFKC", label).lower()
    text = re.sub("(?<=第)[一二三四五六七八九十]", lambda found: _CHINESE_NUMERALS[found[0]], text)
    repeat, fold = (pattern.search(text) for pattern in (_REPEAT, _FOLD))
    rest = _FOLD.sub("", _REPEAT.sub("", text))
    # F1 and R8 alone are the names of benchmarks.
    if not (repeat or fold) or re.search(r"[^\W_第]", rest) or re.fullmatch(r"[rf][ _.#=-]?\d+", text):
        return None
    first, second = ((found[found.lastindex or 0].lstrip("0") or "0") if found else "" for found in (repeat, fold))
    return first, second


def are_splits(labels: Sequence[str]) -> bool:
    named = [label for label in labels if label and not is_summary(label)]
    return bool(named) and sum(split_named(label) is not None for label in named[:30]) > 0.8 * len(named[:30])
