"""The one rule for what is a secret in material for a model, shared by the server and by kernels.

The source of these files is sent to kernels that may not have the package, where they run in one namespace. So they
import only the standard library and each other, use no name twice, and keep to syntax that Python 3.7 accepts.
"""
