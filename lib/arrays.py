"""The type of the course's numbers."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
