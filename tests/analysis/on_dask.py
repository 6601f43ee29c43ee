"""Dask is installed for this test alone, so it runs only when named: `.ci/run dask`."""

from pathlib import Path

from distributed import Client, LocalCluster
from support.executors import assert_same_with


def test_a_dask_cluster_changes_nothing(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        assert_same_with(client.get_executor())
