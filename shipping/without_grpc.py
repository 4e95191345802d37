"""Runs first in the executable. Chroma imports a tracing exporter that it never uses, and with it gRPC."""

import sys
from types import ModuleType

_exporter = ModuleType("opentelemetry.exporter.otlp.proto.grpc.trace_exporter")
vars(_exporter)["OTLPSpanExporter"] = None
sys.modules[_exporter.__name__] = _exporter
