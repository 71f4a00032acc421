"""The public exception types. lazy-loader can export only the names of modules within `partseek`."""

from partseek_core.utils.errors import InputError, PartseekError, ServiceError, StoreError, VaultError

__all__ = ["InputError", "PartseekError", "ServiceError", "StoreError", "VaultError"]
