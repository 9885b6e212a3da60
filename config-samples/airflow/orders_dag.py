"""An Airflow 3 DAG that writes a Delta table, and goes on once Pinot's queries see that write.

The workers need the lakesync command, Java 17 and Spark SQL with Delta. On a secured cluster, give
them the log-in as docs/security.md describes.
"""

from datetime import datetime, timedelta

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

with DAG("orders", schedule="@hourly", start_date=datetime(2026, 1, 1), catchup=False):
    # Airflow keeps a command's last line of output, which here is the table's new version.
    write = BashOperator(
        task_id="write",
        bash_command="""
            set -eo pipefail
            spark-sql -f /opt/jobs/merge_orders.sql
            spark-sql -e 'DESCRIBE HISTORY delta.`s3a://sales/orders` LIMIT 1' 2>/dev/null | cut -f 1
        """,
    )

    # Any exit code but 0 fails the task: a failed run, a paused or pinned mirror, or the time-out.
    wait_for_pinot = BashOperator(
        task_id="wait_for_pinot",
        bash_command='lakesync sync orders --snapshot "$VERSION" --timeout 10m --controller "$PINOT"',
        env={
            "VERSION": "{{ ti.xcom_pull(task_ids='write') }}",
            "PINOT": "http://pinot-controller:9000",
        },
        append_env=True,
        retries=2,
        retry_delay=timedelta(minutes=1),
    )

    report = BashOperator(task_id="report", bash_command="/opt/jobs/send_orders_report")

    write >> wait_for_pinot >> report
