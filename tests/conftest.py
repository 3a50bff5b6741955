import matplotlib
from hypothesis import settings

matplotlib.use("agg")
settings.register_profile("course", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("course")
