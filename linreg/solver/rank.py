"""Find the directions in which a matrix is more than rounding noise, and invert it in those."""

import numpy as np

from linreg.inputs import Matrix, Vector
from linreg.solver.arithmetic import lengths, norm


def factorise(C: Matrix, noise: Vector) -> tuple[Vector, Matrix, Matrix, Matrix]:
    """Invert C, which is a triangle or is wide, once its columns are scaled to length 1.

    Return the lengths, the directions kept, and U and root with C @ root = U orthonormal.
    """
    length = lengths(C)
    varies = length > noise
    length[~varies] = 1
    scale = varies / length
    B, noise = C * scale, noise * scale
    m, d = B.shape

    # Usually no change as small as the noise could lower the rank, and a plain inverse will do.
    limit = 1 / (norm(noise) or 1)
    if m >= d and (inverse := inverse_below(B[:d], limit)) is not None:
        U = np.eye(m, d)
        return length, U[:d], U, inverse / length[:, None]
    if m < d and (found := row_basis(B)) and size(found[1]) < limit:
        basis, inverse = found
        return length, basis, np.eye(m), basis @ inverse / length[:, None]

    if m >= d > 32 and (Z := _plain_repeats(B[:d], noise, limit)) is not None:
        basis = np.linalg.qr(Z, mode="complete").Q[:, Z.shape[1] :] * varies[:, None]
    else:  # in units of each column's noise, a singular value below 1 could be round-off alone
        _, s, Vt = np.linalg.svd(B[:, varies] / noise[varies], full_matrices=False)
        basis = np.zeros((d, np.count_nonzero(s > 1)))
        basis[varies] = np.linalg.qr((Vt[s > 1] * noise[varies]).T).Q
    U, R = np.linalg.qr(B @ basis)
    return length, basis, U, basis @ np.linalg.inv(R) / length[:, None]


def _plain_repeats(T: Matrix, noise: Vector, limit: float) -> Matrix | None:
    """Return the null space of a triangle without an SVD, if its diagonal shows all of it.

    A column that repeats earlier ones, as the last of a full set of dummies does, leaves a gap on
    the diagonal. The others must then be clearly independent, and give it to within the noise.
    """
    repeats = abs(T.diagonal()) * limit <= 1
    order, k = np.argsort(repeats, kind="stable"), int(np.count_nonzero(~repeats))
    R = np.asarray(np.linalg.qr(T[:, order], mode="r"))
    if (inverse := inverse_below(R[:k, :k], limit / 100)) is None:
        return None
    amounts = inverse @ R[:k, k:]
    amounts += inverse @ (R[:k, k:] - R[:k, :k] @ amounts)  # an inverse alone loses digits
    Z = np.vstack([-amounts, np.eye(len(T) - k)])[np.argsort(order)]
    unit = np.where(noise > 0, noise, 1)
    return Z if size(T / unit @ np.linalg.qr(unit[:, None] * Z).Q) <= 0.5 else None


def inverse_below(M: Matrix, limit: float) -> Matrix | None:
    """Invert a triangle, if the result shows its every singular value to exceed 1 / limit."""
    if min(map(abs, M.diagonal().tolist()), default=1) * limit <= 1:
        return None
    try:
        inverse = np.asarray(np.linalg.inv(M))
    except np.linalg.LinAlgError:
        return None
    return inverse if size(inverse) < limit else None


def row_basis(B: Matrix) -> tuple[Matrix, Matrix] | None:
    """Return orthonormal Q and square K with K B = Qᵀ, unless the rows of B are nearly dependent.

    Cholesky's factor of BBᵀ gives Q several times faster than Householder's QR does. It loses
    twice as many digits of Q's orthogonality, and a second pass wins them back.
    """
    K = np.eye(len(B))
    for _ in range(2):
        try:
            L = np.asarray(np.linalg.cholesky(B @ B.T), float)
        except np.linalg.LinAlgError:
            return None
        if (inverse := inverse_below(L, 1e6 / (size(L) or 1))) is None:
            return None
        B, K = inverse @ B, inverse @ K
    return B.T, K


def size(M: Matrix) -> float:
    """Return the root of the sum of all the squares, which no singular value exceeds."""
    return norm(M.ravel()) if M.size < 100 else float(lengths(M.ravel()))
